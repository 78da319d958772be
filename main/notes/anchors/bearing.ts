/** Whether a change to code bears on a note. It does, unless it can be seen to lie elsewhere. */
import { digestOf } from '../../history';
import { codeSpansOf } from '../../platform/markdown';
import { clipped } from '../../platform/wording';
import { contentStemsOf } from '../../search';
import { enclosing, hunksBetween, linesOf, type Hunk, type Line } from './code-lines';

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');
const NUMBER = /(?<![\w.])\d[\d_.]*/g;
const QUANTITY =
  /\d|\b(?:once|twice|half|two|three|four|five|ten|seconds?|minutes?|hours?|days?)\b/i;
const LOGGING =
  /^(?:(?:self|this)\.)?_?(?:console|log(?:ger|ging)?|slog|metrics?|stats[d]?|span|trac(?:er|ing)|telemetry|analytics|System\.(?:out|err)|Rails\.logger|fmt(?=\.Print)|e?print(?:ln|f)?|puts|debug|dbg|info|warn)\b[.:(! ](?!.*\b(?:fatal|panic))/i;
const ABOUT_LOGGING = /\b(?:log(?:s|g\w+)?|print\w*|metrics?|trac\w+|std(?:out|err)|console)\b/i;
/** Any new statement may break such a claim. An order to the reader, as in "Never call…", is none. */
const DENIAL =
  /\b(?:pure|idempotent|read-only|side[- ]effects?|nothing)\b|[\w`] (?:never|no|only|without|(?:does|must|will)(?: not|n't)) (?!be\b)/i;
const BRANCHING =
  /\b(?:if|unless|else|elif|for|while|switch|match|case|try|catch|except|finally|with|defer|del|delete|assert|def|fn|func|function|class)\b|^@\w+(?:[.(]|$)/;
const EXIT = /\b(?:return|raise|throw|break|continue|yield|panic|exit)\b/;
const QUOTE_LENGTH = 60;
/** Following names through more lines would hold up the engine. */
const MOST_LINES = 1500;

interface Code {
  /** The symbol's own name, which every note on it has. */
  name: string;
  isFile: boolean;
  before: string;
  after: string;
}

/** The change that bears most on the note, in a few words. Undefined when none does. */
export function changeBearingOn(note: string, code: Code): string | undefined {
  const lines = linesOf(code.before);
  const hunks = hunksBetween(lines, linesOf(code.after));
  // The syntax differs, so something has changed that these lines do not show.
  if (!hunks?.length) return '';
  const topic = new Topic(note, code.name);
  const subject = subjectIn(lines, topic);
  const known = new Set(lines.flatMap(({ names }) => names));

  const bears = (hunk: Hunk): boolean => {
    const { at, removed, added } = hunk;
    const changed = [...removed, ...added].filter(({ text }) => !LOGGING.test(text));
    if (changed.length < removed.length + added.length && ABOUT_LOGGING.test(note)) return true;
    if (changed.length === 0) return code.isFile && !subject;
    if (changed.some(({ text }) => topic.weightIn(text) > 0)) return true;
    if (added.length > 0 && DENIAL.test(note)) return true;
    // Its declaration, or a statement that it continues, such as a list of arguments.
    const [outer = -1] = enclosing(lines, at, changed[0]!.indent);
    const isContinued = /[([=,.]$|[(=:,] *\{$/.test(lines[outer]?.text ?? '');
    if (!code.isFile && (outer < 0 || (isContinued && outer === 0))) return true;
    const isAside = ({ text, writes }: Line): boolean =>
      !BRANCHING.test(text) && !EXIT.test(text) && !writes.some((name) => known.has(name));
    const isAddition = changed.every((line) => added.includes(line) && isAside(line));
    if (isAddition && !isContinued && !code.isFile) return false;
    if (!subject) return true;

    const numbers = (side: Line[]) => side.flatMap(({ text }) => text.match(NUMBER) ?? []).join();
    if (!subject.hasNumber && QUANTITY.test(note) && numbers(removed) !== numbers(added))
      return true;
    const near = subject.lines;
    if (removed.some((_line, offset) => near.has(at + offset))) return true;
    if (isContinued && near.has(outer)) return true;
    if (changed.some(({ writes }) => writes.some((name) => subject.names.has(name)))) return true;
    // A way out before the subject may skip it.
    const isSkipping = (index: number) =>
      index >= at && shareFunction(lines, index, at, changed[0]!);
    return (
      changed.some(({ text }) => EXIT.test(text) || /^(?:if|unless)\b/.test(text)) &&
      [...subject.own].some(isSkipping)
    );
  };
  const weight = ({ removed, added }: Hunk): number =>
    topic.weightIn([...removed, ...added].map(({ text }) => text).join('\n'));
  const [nearest] = hunks.filter(bears).sort((a, b) => weight(b) - weight(a));
  return nearest && described(nearest);
}

/** A hash of the lines that a note speaks of, with those nested in them. Empty if it names none. */
export function subjectHash(note: string, path: string, text: string): string {
  const topic = new Topic(note, path);
  const lines = text.split('\n').filter((line) => line.trim());
  if (!lines.some((line) => topic.weightIn(line) > 1)) return '';
  let depth = Infinity;
  const spokenOf = lines.filter((line) => {
    const indent = /^\s*\[.*\]\s*$|^#+ /.test(line) ? -1 : line.search(/[^\s-]/);
    if (indent <= depth) depth = topic.weightIn(line) > 0 ? indent : Infinity;
    return depth < Infinity;
  });
  return digestOf(spokenOf.join('').replace(/\s/g, ''));
}

/** What a note says, apart from the name of the code that it is about. */
class Topic {
  private readonly stems: Set<string>;
  /** Names from code and numbers, which a line does not share by chance. */
  private readonly literals: Set<string>;

  constructor(note: string, name: string) {
    const own = new Set(tokensIn(name));
    const rest = note.replace(/[\p{L}\p{N}_]+/gu, (word) => (own.has(word) ? '' : word));
    const numbers = NUMBER_WORDS.flatMap((word, value) =>
      new RegExp(`\\b${word}\\b`, 'i').test(rest) ? String(value) : [],
    );
    const shaped = tokensIn(rest).filter((token) => /\d|\p{L}_|\p{Ll}\p{Lu}/u.test(token));
    this.literals = new Set([...codeSpansOf(rest).flatMap(tokensIn), ...shaped, ...numbers]);
    this.stems = new Set(contentStemsOf(rest).filter((stem) => !/^\d+$|^.$/.test(stem)));
  }

  /** 1 for each word that they share, and 2 for each literal. */
  weightIn(code: string): number {
    const stems = [...new Set(contentStemsOf(code))].filter((stem) => this.stems.has(stem));
    return stems.length + 2 * tokensIn(code).filter((token) => this.literals.has(token)).length;
  }
}

/** The lines that a note speaks of, and those that feed, hold or use them. Undefined if unsure. */
function subjectIn(lines: Line[], topic: Topic) {
  if (lines.length > MOST_LINES) return undefined;
  const weights = lines.map(({ text }) => (LOGGING.test(text) ? 0 : topic.weightIn(text)));
  if (!weights.some((weight) => weight > 1)) return undefined;
  const own = new Set(weights.flatMap((weight, index) => (weight > 0 ? index : [])));
  const outers = lines.map((_line, index) => enclosing(lines, index));
  // The body of a block that the note speaks of belongs to it.
  outers.forEach(
    (outer, index) => outer.some((each) => own.has(each) && weights[each]! > 1) && own.add(index),
  );
  const follow = (from: 'names' | 'writes', to: 'names' | 'writes') => {
    const [reached, names] = [new Set(own), new Set<string>()];
    for (const index of reached) {
      const fresh = lines[index]![from].filter((name) => !names.has(name));
      for (const name of fresh) names.add(name);
      if (fresh.length === 0) continue;
      lines.forEach(
        (line, other) => line[to].some((name) => fresh.includes(name)) && reached.add(other),
      );
    }
    return { reached, names };
  };
  const [sources, uses] = [follow('names', 'writes'), follow('writes', 'names')];
  const holders = [...own].flatMap((index) => outers[index]!);
  return {
    own,
    lines: new Set([...sources.reached, ...uses.reached, ...holders]),
    names: new Set([...sources.names, ...uses.names]),
    hasNumber: [...own].some((index) => weights[index]! > 1 && lines[index]!.text.match(NUMBER)),
  };
}

/** Whether line `index` is in the block that a line put in at `at` is in, or in one around that. */
function shareFunction(lines: Line[], index: number, at: number, { indent }: Line): boolean {
  const isBody = (each: number) =>
    !/^(?:(?:export|public|abstract|pub) )*(?:class|impl|module)\b/.test(lines[each]!.text);
  const outermost = enclosing(lines, at, indent).findLast(isBody);
  return outermost !== undefined && enclosing(lines, index).includes(outermost);
}

function described({ removed, added }: Hunk): string {
  const [old, now] = [removed, added].map((side) => side.map(({ text }) => text).join(' ')) as [
    string,
    string,
  ];
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  // In a long line, start a little before the difference.
  const from = shared > QUOTE_LENGTH - 20 ? old.lastIndexOf(' ', shared - 10) + 1 : 0;
  const quoted = (code: string) =>
    `\`${from > 0 ? '…' : ''}${clipped(code.slice(from), QUOTE_LENGTH)}\``;
  if (old && now)
    return old === now ? `moved ${quoted(old)}` : `${quoted(old)} is now ${quoted(now)}`;
  return old ? `removed ${quoted(old)}` : `added ${quoted(now)}`;
}

function tokensIn(text: string): string[] {
  return text.match(/\d[\d.]*\d|[\p{L}\p{N}_]+/gu) ?? [];
}
