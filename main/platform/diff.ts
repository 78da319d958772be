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

/** The change from one text to another as a unified diff, or '' when there is none. */
export function unifiedDiff(before: string, after: string, options: DiffOptions = {}): string {
  const { path, startLine = 1, context = 3, whole = false } = options;
  const [old, now] = whole ? [before, after] : [withLastLineEnd(before), withLastLineEnd(after)];
  if (old === now) return '';
  const maxEditLength = whole ? Infinity : MOST_EDITS;
  const patch = structuredPatch('', '', old, now, '', '', { context, maxEditLength });
  const hunks = patch?.hunks ?? [replacement(old, now)];
  const range = (start: number, count: number) =>
    `${start + startLine - (count === 0 ? 2 : 1)},${count}`;
  return [
    ...(path === undefined ? [] : [`--- a/${path}`, `+++ b/${path}`]),
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ]),
    '',
  ].join('\n');
}

function withLastLineEnd(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const marked = (text: string, mark: string) =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => mark + line);
  const [removed, added] = [marked(before, '-'), marked(after, '+')];
  const lines = [...removed, ...added];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}
