import { min } from 'd3';
import { highlight, type Token } from './highlight';

export interface DiffToken extends Token {
  /** Set on the part of a line that differs from the line that it replaces. */
  changed?: boolean;
}

export interface DiffRow {
  kind: 'same' | 'removed' | 'added' | 'gap';
  oldNumber?: number;
  newNumber?: number;
  /** How many spaces it begins with. */
  indent: number;
  tokens: DiffToken[];
}

interface Line {
  kind: DiffRow['kind'];
  text: string;
}

const TAB = '    ';
const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@.*\n?/m;
const KINDS: Record<string, DiffRow['kind']> = { ' ': 'same', '-': 'removed', '+': 'added' };

/** The rows that show one file's unified diff, highlighted as the language of `path`. */
export function diffRows(diff: string, path: string): DiffRow[] {
  const [, ...parts] = diff.split(HUNK_HEADER);
  const rows: DiffRow[] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [oldStart, newStart, body = ''] = parts.slice(at, at + 3);
    if (at > 0) rows.push({ kind: 'gap', indent: 0, tokens: [] });
    rows.push(...hunkRows(body, Number(oldStart), Number(newStart), path));
  }
  return rows;
}

function hunkRows(body: string, oldStart: number, newStart: number, path: string): DiffRow[] {
  const lines = withoutSharedIndent(linesOf(body));
  // Each side is highlighted whole, so that a string or comment of several lines reads right.
  const sideWithout = (other: DiffRow['kind']) => {
    const texts = lines.filter(({ kind }) => kind !== other).map(({ text }) => text);
    return highlight(texts.join('\n'), path);
  };
  const [before, after] = [sideWithout('added'), sideWithout('removed')];
  let [oldIndex, newIndex] = [0, 0];
  const rows = lines.map(({ kind, text }): DiffRow => {
    const tokens = (kind === 'removed' ? before[oldIndex] : after[newIndex]) ?? [];
    const oldNumber = kind === 'added' ? undefined : oldStart + oldIndex++;
    const newNumber = kind === 'removed' ? undefined : newStart + newIndex++;
    return { kind, oldNumber, newNumber, indent: Math.max(0, indentOf(text)), tokens };
  });
  markReplacedLines(rows);
  return rows;
}

function linesOf(body: string): Line[] {
  return body.split('\n').flatMap((line) => {
    const kind = KINDS[line.charAt(0)];
    const text = line.slice(1).replace(/^\t+/, (tabs) => TAB.repeat(tabs.length));
    return kind ? [{ kind, text }] : [];
  });
}

/** A change deep in a function would otherwise begin halfway across a narrow pane. */
function withoutSharedIndent(lines: Line[]): Line[] {
  const indents = lines.map(({ text }) => indentOf(text)).filter((indent) => indent >= 0);
  const shared = min(indents) ?? 0;
  return lines.map(({ kind, text }) => ({ kind, text: text.slice(shared) }));
}

/** Of a blank line, -1. */
function indentOf(text: string): number {
  return text.search(/\S/);
}

/** Where some lines give way to as many others, marks what differs in each pair. */
function markReplacedLines(rows: DiffRow[]): void {
  const shape = rows.map(({ kind }) => kind.charAt(0)).join('');
  for (const { 1: removed = '', 2: added = '', index } of shape.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let offset = 0; offset < removed.length; offset++) {
      const [old, now] = [rows[index + offset], rows[index + removed.length + offset]];
      if (old && now) markDifference(old, now);
    }
  }
}

function markDifference(old: DiffRow, now: DiffRow): void {
  const wordsOf = ({ tokens }: DiffRow) =>
    tokens.flatMap(({ text, role }) =>
      (text.match(/\p{ID_Continue}+|\s+|./gu) ?? []).map((word) => ({ text: word, role })),
    );
  const [a, b] = [wordsOf(old), wordsOf(now)];
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start]?.text === b[start]?.text) start++;
  while (start + end < shortest && a.at(-1 - end)?.text === b.at(-1 - end)?.text) end++;
  const marked = (words: Token[]) =>
    words.map((word, at) => ({ ...word, changed: at >= start && at < words.length - end }));
  [old.tokens, now.tokens] = [marked(a), marked(b)];
}
