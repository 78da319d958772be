import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

/** Paths inside a checkout are relative and use `/`. This one is the checkout itself. */
export const ROOT = '';

export function childOf(folder: string, name: string): string {
  return folder === ROOT ? name : `${folder}/${name}`;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path of `absolute` in the checkout at `root`, or undefined when it lies outside. */
export function pathInside(root: string, absolute: string): string | undefined {
  const parts = relative(root, absolute).split(sep);
  const path = parts.join('/');
  return parts[0] === '..' || isAbsolute(path) ? undefined : path;
}

/** `absolute`, then each folder above it. */
export function* upwardsFrom(absolute: string): Generator<string> {
  yield absolute;
  if (dirname(absolute) !== absolute) yield* upwardsFrom(dirname(absolute));
}

/** Resolves symlinks and letter case, as far as the path exists. */
export function canonical(absolute: string): string {
  try {
    return realpathSync.native(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(canonical(parent), basename(absolute));
  }
}
