import { groupBy, sumOf } from '../../../platform/collections';

export interface Sized {
  path: string;
  lines: number;
}

const MAX_PARTS = 24;
/** A folder with more than this share of the lines is shown by what it holds, if that fits. */
const LARGE_SHARE = 0.25;
/** One with more than this is opened whatever it holds, as it is the project. */
const WHOLE_SHARE = 0.9;
/** One whose own files have more than this share of its lines is flat, and stays whole. */
const FLAT_SHARE = 0.6;

/**
 * Divides a project into about a page of parts, by opening its large folders. A part's path ends in
 * `/` for a folder with all below it, and in `*` for a folder's own files. In a small project each
 * file is a part.
 */
export function partsOf<File extends Sized>(files: readonly File[]): Map<string, File[]> {
  if (files.length <= MAX_PARTS) return groupBy(files, ({ path }) => path);
  const total = linesOf(files);
  const parts = contentsOf('', files);
  // The loop also visits the parts that it adds.
  for (const [folder, own] of parts) {
    const share = linesOf(own) / total;
    if (!folder.endsWith('/') || share <= LARGE_SHARE) continue;
    const inner = contentsOf(folder, own);
    const isFlat = linesOf(inner.get(`${folder}*`) ?? []) > linesOf(own) * FLAT_SHARE;
    if (share <= WHOLE_SHARE && (isFlat || parts.size + inner.size > MAX_PARTS + 1)) continue;
    parts.delete(folder);
    for (const [path, inside] of inner) parts.set(path, inside);
  }
  return parts;
}

/** The files and folders directly in a part, the largest first. */
export function entriesOf(part: string, files: readonly Sized[]): string[] {
  if (files[0]?.path === part) return [];
  const start = part.replace(/\*$/, '').length;
  const entries = groupBy(files, ({ path }) => /^[^/]*\/?/.exec(path.slice(start))![0]);
  return [...entries].sort(([, a], [, b]) => linesOf(b) - linesOf(a)).map(([name]) => name);
}

export function linesOf(files: readonly Sized[]): number {
  return sumOf(files, ({ lines }) => lines);
}

function contentsOf<File extends Sized>(
  folder: string,
  files: readonly File[],
): Map<string, File[]> {
  return groupBy(files, ({ path }) => {
    const end = path.indexOf('/', folder.length);
    return end < 0 ? `${folder}*` : path.slice(0, end + 1);
  });
}
