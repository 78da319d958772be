import { diffArrays } from 'diff';

/** A line of code without its comment, read by patterns that hold for most languages. */
export interface Line {
  text: string;
  indent: number;
  /** The names in it, outside strings. */
  names: string[];
  /** Those that it assigns, or calls a method of as a statement. */
  writes: string[];
}

/** Lines that took the place of others, from line `at` of the old code. */
export interface Hunk {
  at: number;
  removed: Line[];
  added: Line[];
}

const STRING_OR_COMMENT =
  /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|(?:^|\s)(?:\/\/|#(?:\s|$)).*|\/\*.*?(?:\*\/|$)|^\s*\*(?:\s|\/|$).*/g;
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const NAME = /[\p{L}_][\p{L}\p{N}_]*/gu;
const KEYWORDS = new Set(
  `const let var val final static public private protected export mut self this await async new def
  fn func fun function class return if else elif for while in of is not and or try with as true false
  True False None null nil err int string str bool void number`.split(/\s+/),
);
const ASSIGNED = /^([^=(]*?)\s*(?:[-+*/%|&^:?]{0,2}=(?![=>])|\+\+|--)/;
const RECEIVER = /^(?:await )?([\w.@$]+?)(?:\.|->)\w+!?\(/;
const MOST_EDITS = 200;

export function linesOf(source: string): Line[] {
  return source.split('\n').flatMap((written) => {
    const text = written.replace(STRING_OR_COMMENT, '$1').trim();
    if (text === '') return [];
    const bare = text.replace(STRING, (literal) => literal.match(/\{[^}]*\}/g)?.join('') ?? '""');
    const target = ASSIGNED.exec(bare)?.[1] ?? RECEIVER.exec(bare)?.[1] ?? '';
    return { text, indent: written.search(/\S/), names: namesIn(bare), writes: namesIn(target) };
  });
}

/** Undefined where too much has changed to tell. */
export function hunksBetween(before: Line[], after: Line[]): Hunk[] | undefined {
  const keys = (lines: Line[]): string[] => {
    // Without braces, a line's depth is part of what it means.
    const hasBraces = lines.some(({ text }) => text.endsWith('{') && /\)|^class/.test(text));
    const depths = [...new Set(lines.map(({ indent }) => indent))].sort((a, b) => a - b);
    return lines.map((line) => `${hasBraces ? '' : depths.indexOf(line.indent)} ${bare([line])}`);
  };
  const parts = diffArrays(keys(before), keys(after), { maxEditLength: MOST_EDITS });
  const hunks: Hunk[] = [];
  let [old, now, open] = [0, 0, false];
  for (const { added, removed, count } of parts ?? []) {
    if ((added || removed) && !open) hunks.push({ at: old, removed: [], added: [] });
    open = added || removed;
    if (removed) hunks.at(-1)!.removed.push(...before.slice(old, old + count));
    if (added) hunks.at(-1)!.added.push(...after.slice(now, now + count));
    if (!added) old += count;
    if (!removed) now += count;
  }
  const isRewrapped = ({ removed, added }: Hunk): boolean =>
    removed.length !== added.length && bare(removed) === bare(added);
  return parts && hunks.filter((hunk) => !isRewrapped(hunk));
}

/** The lines that hold line `at`, from the inside out. */
export function enclosing(lines: Line[], at: number, indent = lines[at]?.indent ?? 0): number[] {
  const outer: number[] = [];
  for (let index = at - 1; index >= 0; index--) {
    if (lines[index]!.indent >= indent) continue;
    outer.push(index);
    indent = lines[index]!.indent;
  }
  return outer;
}

function bare(lines: Line[]): string {
  const code = lines.map(({ text }) => text).join('');
  return code.replace(/[\s;]|,(?=\s*(?:[)\]}]|$))/g, '').replaceAll("'", '"');
}

function namesIn(code: string): string[] {
  return (code.match(NAME) ?? []).filter((name) => !KEYWORDS.has(name));
}
