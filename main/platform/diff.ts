import { structuredPatch, type StructuredPatchHunk } from 'diff';

export interface DiffOptions {
  /** With a path the diff has file headers, so that `git apply` takes it. */
  path?: string;
  /** The line of the file at which the two texts start. */
  startLine?: number;
  /** Unchanged lines around each change. */
  context?: number;
  /** For whole files: a last line without a line end is marked as such, as git needs. */
  whole?: boolean;
}

/** Past this many edits the search for a short diff takes too long, and says little. */
const MOST_EDITS = 600;
const MOST_EDITS_IN_FILE = 2000;

/** The change from one text to another as a unified diff, or '' when there is none. */
export function unifiedDiff(before: string, after: string, options: DiffOptions = {}): string {
  const { path, startLine = 1, context = 3, whole = false } = options;
  const [old, now] = whole ? [before, after] : [withLastLineEnd(before), withLastLineEnd(after)];
  if (old === now) return '';
  const maxEditLength = whole ? MOST_EDITS_IN_FILE : MOST_EDITS;
  const simple = whole ? undefined : simpleEdit(old, now, context);
  const patch = simple ?? structuredPatch('', '', old, now, '', '', { context, maxEditLength });
  const hunks = patch?.hunks ?? [replacement(old, now)];
  const range = (start: number, count: number) =>
    `${start + startLine - (count === 0 ? 2 : 1)},${count}`;
  const texts = hunks.map(
    ({ oldStart, oldLines, newStart, newLines, lines }) =>
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${lines.join('\n')}\n`,
  );
  return (path === undefined ? '' : `--- a/${path}\n+++ b/${path}\n`) + texts.join('');
}

/** Most saves add or remove some lines, or rewrite one. That needs no search, and a replay has many. */
function simpleEdit(
  before: string,
  after: string,
  context: number,
): { hunks: StructuredPatchHunk[] } | undefined {
  const [old, now] = [linesOf(before), linesOf(after)];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [removed, added] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];
  if (removed.length * added.length > 1) return undefined;

  const above = old.slice(Math.max(0, head - context), head);
  const below = old.slice(old.length - tail, old.length - tail + context);
  const lines = marked(above, ' ').concat(
    marked(removed, '-'),
    marked(added, '+'),
    marked(below, ' '),
  );
  const start = head - above.length + 1;
  const kept = above.length + below.length;
  const counts = { oldLines: kept + removed.length, newLines: kept + added.length };
  return { hunks: [{ oldStart: start, newStart: start, ...counts, lines }] };
}

function linesOf(text: string): string[] {
  return text.split('\n').slice(0, -1);
}

function marked(lines: string[], mark: string): string[] {
  return lines.map((line) => mark + line);
}

function withLastLineEnd(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const [removed, added] = [linesOf(withLastLineEnd(before)), linesOf(withLastLineEnd(after))];
  const ending = (text: string) =>
    text === withLastLineEnd(text) ? [] : ['\\ No newline at end of file'];
  const lines = marked(removed, '-').concat(ending(before), marked(added, '+'), ending(after));
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}
