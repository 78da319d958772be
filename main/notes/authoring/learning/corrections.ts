import { withoutCodeBlocks } from '../../../platform/markdown';
import { MASK } from '../../../platform/secrets';
import { clipped } from '../../../platform/wording';
import { termsOf } from '../../../search';
import * as cues from './cues';

/** What the agent did about a prompt: nothing yet, changed its last work again, or took that back. */
export type Reaction = 'none' | 'redid' | 'backed out';

export interface Correction {
  /** The user's own words. */
  quote: string;
  /** Whether it lays down a rule, and does not only turn something down. */
  isStanding: boolean;
  /** What else the prompt says. */
  rest: string;
}

const LONGEST_QUOTE = 320;
/** A longer prompt is a specification or holds pasted text, so only its two ends are read. */
const TYPED_LENGTH = 1200;

const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|z\.B)\.)\s+|(?<=[。！？])/;
const QUESTION = /[?？]$|^¿/;
/** Lines that someone else wrote: a quotation, a log, a trace, a table or a comment in code. */
const PASTED =
  /^(?:\s{4}|\t|\s*(?:[>|$#]|\/[/*]|\[?\d\d[\d:./T-]{4}|\[?(?:WARN\w*|ERROR|INFO|DEBUG|FATAL)\b|at \S+ \(|\w*(?:Error|[Ww]arning)\w*:))/;
const TAGGED = /<([a-z][\w-]*)\b[^<>]{0,200}>[^]*?<\/\1>|"""[^]*?"""/gi;
const QUOTED = /"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」|`[^`]*`|(?<!\w)'[^']*'(?!\w)/g;
/** What follows it is someone else's. */
const INTRODUCTION =
  /\b(?:says?|said|wrote|writes|reads|output|logs?|error|message|e-?mail|comment|issue|ticket|review|readme|docs?|this|following|below|pasted?)\b[^.:\n]{0,40}:\s*$/i;
const REPORTED =
  /(?<!\b(?:i|we|as i) (?:already |just )?)\b(?:says|said|wrote|claims|suggests|according to)\b/i;
const ABOUT_THE_WORK = /^(?:you|that|this|it|the)\b/i;
const LEANS_BACK = /^(?:it|that|this|they|those|otherwise|because|we|use|instead|last time)\b/i;

/** The correction or the standing preference in a prompt. `isReply` once the agent has had a turn. */
export function correctionIn(
  prompt: string,
  isReply: boolean,
  reaction: Reaction = 'none',
): Correction | undefined {
  const all = sentencesOf(prompt);
  const sentences = all.filter((sentence) => !QUESTION.test(sentence));
  const isRequest = !isReply || cues.NEW_TASK.test(sentences[0] ?? '');
  const bare = sentences.map((sentence) => sentence.replace(QUOTED, 'X').replaceAll('’', "'"));
  const isLasting = (text: string) => !cues.PASSING.test(text) && !REPORTED.test(text);
  const isFault = bare.some((text) => cues.FAULT.test(text));
  const isStanding = (text: string) =>
    cues.STANDING.test(text) || (cues.ABSOLUTE.test(text) && !cues.FAULT.test(text));
  const objects = (text: string) =>
    cues.OBJECTION.test(text) &&
    (!isRequest || cues.REASON.test(text)) &&
    !cues.NEW_TASK.test(text);
  const isReason = (text: string) =>
    reaction === 'backed out' ||
    (reaction === 'redid' && !isFault && cues.NORM.test(text) && !cues.NEXT_TASK.test(text));

  const first = [isStanding, objects, isReason]
    .map((test) => bare.findIndex((text) => isLasting(text) && test(text)))
    .find((index) => index >= 0);
  if (first === undefined) return undefined;
  const standing = isStanding(bare[first]!);
  // "No, it still fails" asks for a repair.
  const saysMore = (text: string) =>
    cues.REASON.test(text) ||
    /, use\b|won't work[,:;]/i.test(text) ||
    cues.OBJECTION.test(text.replace(/^\p{L}+[,.!]/u, 'X'));
  if (isFault && !standing && reaction !== 'backed out' && !bare.some(saysMore)) return undefined;

  // In a reply the reason may come before the objection. In a new request, the task does.
  const belongs = (index: number): boolean =>
    index in bare &&
    !cues.NEXT_TASK.test(bare[index]!) &&
    isLasting(bare[index]!) &&
    (!isRequest || isStanding(bare[index]!) || (index > first && LEANS_BACK.test(bare[index]!)));
  let [from, to] = [first, first + 1];
  const fits = (start: number, end: number) =>
    sentences.slice(start, end).join(' ').length <= LONGEST_QUOTE;
  while (belongs(to) && fits(from, to + 1)) to++;
  const leadsUp = (text: string) =>
    !standing || [ABOUT_THE_WORK, cues.OBJECTION, cues.NORM].some((cue) => cue.test(text));
  while (belongs(from - 1) && leadsUp(bare[from - 1]!) && fits(from - 1, to)) from--;
  const quoted = sentences.slice(from, to);
  const quote = clipped(quoted.join(' '), LONGEST_QUOTE);
  // A bare "no" or a revert needs more to go on than an order does.
  const isOrder = standing || (saysMore(bare[first]!) && !/^\W*(?:revert|undo|roll)/i.test(quote));
  if (substanceOf(quote) < (isOrder ? 1 : 2)) return undefined;
  const rest = all.filter((sentence) => !quoted.includes(sentence)).join(' ');
  return { quote, isStanding: standing, rest };
}

/** What the user wrote themselves, on one line. */
export function ownWordsIn(prompt: string): string {
  return sentencesOf(prompt).join(' ');
}

/** How many telling words a text has. "No, undo that" has none. */
export function substanceOf(text: string): number {
  const terms = termsOf(text.replaceAll(MASK, '').replace(cues.GOING_BACK, ''));
  return terms.filter(({ isCommon }) => !isCommon).length;
}

function sentencesOf(prompt: string): string[] {
  const paragraphs = withoutCodeBlocks(prompt.replace(TAGGED, ''))
    .trim()
    .split(/\n\s*\n/);
  const ends = new Set([paragraphs[0]!, paragraphs.at(-1)!]);
  let isIntroduced = false;
  const lines = paragraphs.flatMap((paragraph) => {
    const own = paragraph.split('\n').filter((line) => {
      const isOwn = !isIntroduced && !PASTED.test(line);
      isIntroduced ||= INTRODUCTION.test(line.slice(-200));
      return isOwn;
    });
    // What was introduced ends with its paragraph.
    isIntroduced &&= INTRODUCTION.test(paragraph.slice(-200));
    const isRead = prompt.length <= TYPED_LENGTH || ends.has(paragraph);
    return isRead && paragraph.length <= TYPED_LENGTH ? own : [];
  });
  return lines
    .join('\n')
    .replace(/(?<=[\p{L},])\n(?=\p{Ll})/gu, ' ')
    .split('\n')
    .flatMap((line) => line.replace(/^\s*(?:[-*]|\d+[.)])\s+/, '').split(SENTENCE_END))
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '' && !/^\/\S/.test(sentence));
}
