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

/** The candidates in groups, starting with those that share the most folders with `path`. */
export function* byNearness(path: string, candidates: readonly string[]): Generator<string[]> {
  let inner: string | undefined;
  for (const folder of foldersAbove(path)) {
    const prefix = folder && `${folder}/`;
    const group = candidates.filter((each) => {
      return each.startsWith(prefix) && (inner === undefined || !each.startsWith(inner));
    });
    if (group.length > 0) yield group;
    inner = prefix;
  }
}

/** The candidates that share the most folders with `path`. */
export function allNearestTo(path: string, candidates: readonly string[]): readonly string[] {
  const [nearest = []] = byNearness(path, candidates);
  return nearest;
}

/** The first of `allNearestTo`. */
export function nearestTo(path: string, candidates: readonly string[]): string | undefined {
  return allNearestTo(path, candidates)[0];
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
