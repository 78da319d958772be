import { posix } from 'node:path';

// Paths here are relative to the checkout, whose root is the empty string.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join('/');
  if (!/(^|\/)\.{0,2}(\/|$)/.test(joined)) return joined;
  const normal = posix.normalize(joined).replace(/\/$/, '');
  return normal === '.' ? '' : normal;
}

/** The folders that hold `path`, from its own up to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1)) folders.push(folderOf(folders.at(-1) ?? ''));
  return folders;
}

/** The candidate that shares the longest run of folders with `path`; the first of equals. */
export function nearestTo(path: string, candidates: readonly string[]): string | undefined {
  return firstFound(foldersAbove(path), (folder) =>
    candidates.find((each) => folder === '' || each.startsWith(`${folder}/`)),
  );
}

/** Like `nearestTo`, but with all the equals. */
export function allNearestTo(path: string, candidates: readonly string[]): readonly string[] {
  for (const folder of foldersAbove(path).slice(0, -1)) {
    const prefix = `${folder}/`;
    const inside = candidates.filter((each) => each.startsWith(prefix));
    if (inside.length > 0) return inside;
  }
  return candidates;
}

/** The first thing that `find` gives for any of the candidates. */
export function firstFound<Candidate, Found>(
  candidates: Iterable<Candidate>,
  find: (candidate: Candidate) => Found | undefined,
): Found | undefined {
  for (const candidate of candidates) {
    const found = find(candidate);
    if (found !== undefined) return found;
  }
  return undefined;
}
