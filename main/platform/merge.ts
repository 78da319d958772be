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
const FEW_EDITS = 100;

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
  const [old, now] = [worthPairing(base, changed), worthPairing(changed, base)];
  const [oldLines, nowLines] = [old.map((at) => base[at]), now.map((at) => changed[at])];
  const parts = diffArrays(oldLines, nowLines, { maxEditLength: MOST_EDITS }) ?? [];
  const hunks: Hunk[] = [];
  let [start, from] = [0, 0];
  const pair = (end: number, until: number): void => {
    if (end > start || until > from) hunks.push({ start, end, lines: changed.slice(from, until) });
    [start, from] = [end + 1, until + 1];
  };
  let [inOld, inNow] = [0, 0];
  for (const { added, removed, value } of parts) {
    if (!added && !removed) value.forEach((_, at) => pair(old[inOld + at]!, now[inNow + at]!));
    if (!added) inOld += value.length;
    if (!removed) inNow += value.length;
  }
  pair(base.length, changed.length);
  return hunks;
}

/** Indexes. As in git, a large change is searched without the lines that the other text lacks. */
function worthPairing(lines: string[], others: string[]): number[] {
  const known = new Set(others);
  const shared = [...lines.keys()].filter((at) => known.has(lines[at]!));
  return lines.length - shared.length > FEW_EDITS ? shared : [...lines.keys()];
}
