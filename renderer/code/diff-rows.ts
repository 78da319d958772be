import { highlight, type Token } from './highlight';

export interface DiffToken extends Token {
  /** Set on the part of a line that differs from the line that it replaces. */
  changed?: boolean;
}

export interface DiffRow {
  kind: 'same' | 'removed' | 'added' | 'gap';
  oldNumber?: number;
  newNumber?: number;
  tokens: DiffToken[];
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@.*\n?/m;
const KINDS: Record<string, DiffRow['kind']> = { ' ': 'same', '-': 'removed', '+': 'added' };

/** The rows that show one file's unified diff, highlighted as the language of `path`. */
export function diffRows(diff: string, path: string): DiffRow[] {
  const [, ...parts] = diff.split(HUNK_HEADER);
  const rows: DiffRow[] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [oldStart, newStart, body = ''] = parts.slice(at, at + 3);
    if (at > 0) rows.push({ kind: 'gap', tokens: [] });
    rows.push(...hunkRows(body, Number(oldStart), Number(newStart), path));
  }
  return rows;
}

function hunkRows(body: string, oldStart: number, newStart: number, path: string): DiffRow[] {
  const lines = body.split('\n').flatMap((line) => {
    const kind = KINDS[line.charAt(0)];
    return kind ? [{ kind, text: line.slice(1) }] : [];
  });
  // Each side is highlighted whole, so that a string or comment of several lines reads right.
  const sideWithout = (other: DiffRow['kind']) => {
    const texts = lines.filter(({ kind }) => kind !== other).map(({ text }) => text);
    return highlight(texts.join('\n'), path);
  };
  const [before, after] = [sideWithout('added'), sideWithout('removed')];
  let [oldIndex, newIndex] = [0, 0];
  const rows = lines.map(({ kind }): DiffRow => {
    const tokens = (kind === 'removed' ? before[oldIndex] : after[newIndex]) ?? [];
    const oldNumber = kind === 'added' ? undefined : oldStart + oldIndex++;
    const newNumber = kind === 'removed' ? undefined : newStart + newIndex++;
    return { kind, oldNumber, newNumber, tokens };
  });
  markReplacedLines(rows);
  return rows;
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
