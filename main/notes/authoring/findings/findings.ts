import { withoutCodeBlocks } from '../../../platform/markdown';
import type { Work } from '../../../platform/slices';
import { wordsOf } from '../../../search';
import type { Turn } from '../../../sessions';
import type { MemoryType } from '../../note';

export interface Finding {
  type: MemoryType;
  text: string;
}

interface Cue {
  type: MemoryType;
  pattern: RegExp;
  /** An agent's "I prefer" is not the user's preference. */
  notFrom?: Turn['speaker'];
}

/** A long session must not flood the Inbox. */
const MAX_FINDINGS = 12;
const MIN_WORDS = 5;
const MAX_LENGTH = 400;

const anyPhrase = (...phrases: string[]): RegExp => new RegExp(`\\b(${phrases.join('|')})`, 'i');

/** The first that fits gives the type. Earlier ones are also likelier to be worth keeping. */
const CUES: Cue[] = [
  {
    type: 'decision',
    pattern: anyPhrase(
      'decision( is| was|:)|decided (to|on|that|against|not)\\b|agreed (to|on|that)\\b',
      "(we|i|team)('ve| have)? (chose|chosen|picked|opted|settled on|went with|ruled out)\\b",
      "(we'll|we will|we're|we are|let's) (go|going|stick|sticking) with\\b",
      "(we'll|we will|we're|let's|we)( going to)? (use|using|switch(ed|ing)?|mov(ed?|ing))\\b.* (because|since|instead of|rather than)\\b",
    ),
  },
  {
    type: 'preference',
    notFrom: 'agent',
    pattern: anyPhrase(
      "(i|we)('d| would| really| always| strongly)? (prefer|rather)\\b|(my|our) preference\\b",
      "i (don't|do not|always|never) (like|want)\\b|i like\\b.* (better|over|to be)\\b",
      "please (always|never)\\b|from now on\\b|going forward\\b|in (the )?future,|don't ever\\b",
      "(want|like|need) you to (always|never)\\b|please (don't|do not|stop) (use|using|add|adding|put|write)\\b",
    ),
  },
  { type: 'preference', pattern: anyPhrase('preference:|(user|team) (prefers|likes)\\b') },
  {
    type: 'gotcha',
    pattern: anyPhrase(
      'gotcha\\b|pitfall\\b|caveat\\b|footgun\\b|watch out\\b|beware\\b|be careful\\b|heads.up\\b',
      'the (catch|trap) is\\b|silently (\\w+s|fail)\\b|fails silently\\b',
      "(fails|breaks|crashes|hangs|deadlocks|(?<=s |will )(fail|break|crash|hang)|won't work|doesn't work|does not work|only works)\\b.* (if|unless|when|without)\\b",
      'must\\b.* (or else|otherwise|or (it|the))\\b',
    ),
  },
  {
    type: 'pattern',
    pattern: anyPhrase(
      '(pattern|convention|rule)( here| in this \\w+| we \\w+)?( is\\b|:)|by convention\\b',
      'we (always|never)\\b|(must|should) (always|never)\\b|(every|all) (new )?\\w+ (must|should|follows?|go(es)? through)\\b',
    ),
  },
  { type: 'pattern', pattern: /^(always|never(?! mind))\s/i },
  {
    type: 'discovery',
    pattern: anyPhrase(
      'turn(s|ed) out\\b|discover(y:|ed\\b)|(found|learned|learnt|realised|realized|noticed) (out )?that\\b',
      'root cause( is| was|:| of)|(is|was|were) caused by\\b|the (reason|culprit)\\b.* (is|was)\\b|til:',
    ),
  },
];

/** Questions, guesses, and an agent saying what it is about to do. */
const PASSING =
  /[?:]$|^(let me|i'll|i will|i'm going to|now i|maybe|perhaps|if (we|you)|should we|thanks|thank you)\b|\b(haven't|not yet|have not|hasn't) (yet )?(decided|agreed)\b|\bnot sure\b/i;
/** A sentence that opens so means little without the one before it. */
const LEANS_BACK =
  /^(so,? )?(it(?! turn)|this(?! (repo|project|codebase))|that|they|these|those)\b/i;

const LINE_MARKS = /^\s*(?:[-*+>]|\d+[.)]|#+)\s+/;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+(?=[^a-z])/;

/** The sentences of a conversation that read as something to remember, in their order. */
export function* findingsIn(turns: readonly Turn[], most = MAX_FINDINGS): Work<Finding[]> {
  const found = new Map<string, Finding & { rank: number }>();
  for (const { speaker, text } of turns) {
    for (const sentences of linesOf(text).map((line) => line.split(SENTENCE_END))) {
      sentences.forEach((sentence, index) => {
        const rank = rankOf(sentence, speaker);
        const cue = CUES[rank];
        if (!cue) return;
        const before = LEANS_BACK.test(sentence) ? sentences[index - 1] : undefined;
        const whole = before && before.length < MAX_LENGTH ? `${before} ${sentence}` : sentence;
        found.set(wordsOf(sentence).join(' '), { type: cue.type, text: whole, rank });
      });
      yield;
    }
  }
  // Among equals the later wins, as a session's conclusions come at its end.
  const ranked = [...found.values()].reverse().sort((a, b) => a.rank - b.rank);
  const kept = new Set(ranked.slice(0, most));
  return [...found.values()].filter((each) => kept.has(each)).map(({ rank, ...rest }) => rest);
}

function rankOf(sentence: string, speaker: Turn['speaker']): number {
  if (sentence.length > MAX_LENGTH || wordsOf(sentence).length < MIN_WORDS) return -1;
  const plain = sentence.replaceAll('’', "'");
  if (PASSING.test(plain)) return -1;
  return CUES.findIndex(({ pattern, notFrom }) => {
    return (!notFrom || notFrom !== speaker) && pattern.test(plain);
  });
}

/** Lines of prose. One that was wrapped in mid-sentence is joined again. */
function linesOf(text: string): string[] {
  return withoutCodeBlocks(text)
    .replace(/(?<=[\p{L},])\n(?=\p{Ll})/gu, ' ')
    .split('\n')
    .filter((line) => !/^\s*[|$]/.test(line))
    .map((line) => line.replace(LINE_MARKS, '').replaceAll('**', '').trim());
}
