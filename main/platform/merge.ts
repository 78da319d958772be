import { diffArrays } from 'diff';
import { lineEndOf } from './text';

/** Lines that take the place of the base's from `start` up to `end`. */
export interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** Past this many, the search would hold up the engine, and all counts as changed. */
const MOST_EDITS = 3000;

/**
 * A three-way merge by lines: `current`, with the change from `base` to `edited` made to it.
 * Undefined where both changed one line. Unlike in git, changes that only touch do not conflict,
 * since a short note is often edited in its last line and appended to.
 */
export function mergeText(base: string, edited: string, current: string): string | undefined {
  const [lines, ours] = [linesOf(base), linesOf(edited)];
  const own = hunksOf(lines, ours);
  const isAmongOurs = (hunk: Hunk): boolean =>
    own.some(
      ({ start, end, lines: mine }) =>
        start <= hunk.start && hunk.end <= end && hunk.lines.every((line) => mine.includes(line)),
    );
  const others = hunksOf(lines, linesOf(current)).filter((hunk) => !isAmongOurs(hunk));
  const merged: string[] = [];
  let next = 0;
  for (const hunk of [...own, ...others].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (hunk.start < next) return undefined;
    merged.push(...lines.slice(next, hunk.start), ...hunk.lines);
    next = hunk.end;
  }
  return [...merged, ...lines.slice(next)].join(lineEndOf(current || edited));
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

export function hunksOf(base: string[], changed: string[]): Hunk[] {
  const parts = diffArrays(base, changed, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ start: 0, end: base.length, lines: changed }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && hunks.at(-1)?.end !== at)
      hunks.push({ start: at, end: at, lines: [] });
    if (added) hunks.at(-1)!.lines.push(...value);
    else at += value.length;
    if (removed) hunks.at(-1)!.end = at;
  }
  return hunks;
}
