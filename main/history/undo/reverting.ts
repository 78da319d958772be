import { hunksOf, type Hunk } from '../../platform/merge';
import { linesWithEnds } from '../../platform/text';
import { bytesOf, exactTextOf } from '../store/contents';

/** Undefined stands for no file. */
export type Bytes = Buffer | undefined;

export interface Conflict {
  /** In the file as it is now. */
  start_line?: number;
  end_line?: number;
  reason: string;
}

const CHANGED_SINCE = 'These lines have been changed since.';

/** Takes changes out of a file, the latest first. All other lines keep their bytes. */
export function reverted(
  present: Bytes,
  changes: readonly { before: Bytes; after: Bytes }[],
): { bytes: Bytes } | { conflicts: Conflict[] } {
  let bytes = present;
  for (const { before, after } of changes.toReversed()) {
    if (isSame(bytes, after)) bytes = before;
    else if (isSame(bytes, before)) continue;
    else if (!bytes) return { conflicts: [{ reason: 'It has been deleted since.' }] };
    else {
      const merged = revertedLines(bytes, before, after);
      if (!Buffer.isBuffer(merged))
        return { conflicts: merged.map((each) => placedIn(present, bytes, each)) };
      bytes = merged.length === 0 && !before ? undefined : merged;
    }
  }
  return { bytes };
}

export function isSame(first: Bytes, second: Bytes): boolean {
  return first && second ? first.equals(second) : first === second;
}

function revertedLines(bytes: Buffer, before: Bytes, after: Bytes): Buffer | Conflict[] {
  const { encoding } = exactTextOf(bytes);
  const isWide = (each: string): boolean => each.startsWith('utf16');
  // Any byte is a letter of Latin-1, so lines of UTF-8 and of an unknown encoding compare alike.
  const read = (each: Bytes): string =>
    each && isWide(encoding) ? exactTextOf(each).text : (each?.toString('latin1') ?? '');
  const isRecoded = [before, after].some((each) => {
    const other = each && exactTextOf(each).encoding;
    return other && other !== encoding && (isWide(other) || isWide(encoding));
  });
  if (isRecoded) return [{ reason: 'Its encoding has changed since.' }];

  const [now, end, earlierEnd] = [read(bytes), onlyEndOf(read(bytes)), onlyEndOf(read(after))];
  // An editor or git may have converted all line ends since, which is no edit of any line.
  const isConverted = end && earlierEnd && end !== earlierEnd;
  const lines = (each: Bytes): string[] =>
    linesWithEnds(isConverted ? read(each).replace(/\r?\n/g, end) : read(each));
  const base = lines(after);
  const [own, others] = [hunksOf(base, lines(before)), hunksOf(base, linesWithEnds(now))];

  const conflicts: Conflict[] = [];
  let shift = 0;
  for (const other of others) {
    // Others' lines cannot stay in a file that is to go, or one that is to come back.
    const isClash =
      !before || !after || own.some((hunk) => overlap(hunk, other) && !isEqual(hunk, other));
    const start_line = other.start + shift + 1;
    const end_line = start_line + Math.max(0, other.lines.length - 1);
    if (isClash) conflicts.push({ start_line, end_line, reason: CHANGED_SINCE });
    shift += other.lines.length - (other.end - other.start);
  }
  if (conflicts.length > 0) return conflicts;

  const hunks = [...own.filter((hunk) => !others.some((other) => isEqual(hunk, other))), ...others];
  let [text, next] = ['', 0];
  for (const hunk of hunks.sort((a, b) => a.start - b.start || a.end - b.end)) {
    text = joined(text, [...base.slice(next, hunk.start), ...hunk.lines], end);
    next = hunk.end;
  }
  text = joined(text, base.slice(next), end);
  return bytesOf({ text, encoding: isWide(encoding) ? encoding : 'latin1' });
}

/** Changes that only touch do not overlap. Two insertions at one place do: their order is unknown. */
function overlap(first: Hunk, second: Hunk): boolean {
  const isSamePlace = first.start === second.start && first.end === second.end;
  return isSamePlace || (first.start < second.end && second.start < first.end);
}

function isEqual(first: Hunk, second: Hunk): boolean {
  const isSamePlace = first.start === second.start && first.end === second.end;
  return isSamePlace && first.lines.join('') === second.lines.join('');
}

/** What was the last line may have had no end. */
function joined(text: string, lines: string[], end = '\n'): string {
  const isOpen = lines.length > 0 && text !== '' && !'\r\n'.includes(text.slice(-1));
  return text + (isOpen ? end : '') + lines.join('');
}

function onlyEndOf(text: string): string | undefined {
  const ends = new Set(text.match(/\r?\n/g));
  return ends.size === 1 ? [...ends][0] : undefined;
}

/** Later changes are already out of `merged`, so its lines are not numbered as the file's are. */
function placedIn(present: Bytes, merged: Bytes, conflict: Conflict): Conflict {
  const { start_line, end_line } = conflict;
  if (!present || !merged || !start_line || !end_line) return conflict;
  const [from = [], to = []] = [merged, present].map((each) =>
    linesWithEnds(exactTextOf(each).text),
  );
  const hunks = hunksOf(from, to);
  const placed = (line: number): number => {
    const above = hunks.filter(({ end }) => end < line);
    const moved = above.reduce(
      (at, { start, end, lines }) => at + lines.length - (end - start),
      line,
    );
    return Math.max(1, Math.min(moved, to.length));
  };
  return { ...conflict, start_line: placed(start_line), end_line: placed(end_line) };
}
