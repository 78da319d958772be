import { lstatSync, realpathSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { CairnError } from './errors';
import type { Caller } from './registry/operation';
import { clipped } from './wording';

/** Paths inside a checkout are relative and use `/`. This one is the checkout itself. */
export const ROOT = '';

const MAX_PATH_LENGTH = 4096;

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

/** A relative path starts at the caller's working folder, as the engine's own means nothing. */
export function absolutePath(path: string, { cwd, transport }: Caller): string {
  if (path.length > MAX_PATH_LENGTH || path.includes('\0')) {
    const message = `${JSON.stringify(clipped(path, 80))} is not a valid path.`;
    throw new CairnError('invalid_path', message, 'Give the path of a file or folder.');
  }
  if (/^~([/\\]|$)/.test(path)) return join(homedir(), path.slice(1));
  if (isAbsolute(path) || cwd || transport === 'internal') return resolve(cwd ?? '', path);
  throw new CairnError(
    'invalid_path',
    {
      agent: `${path} is a relative path, and the caller's working folder is not known.`,
      window: `${path} is not a full path.`,
    },
    { agent: 'Give an absolute path.', window: `Give one such as ${join(homedir(), 'project')}.` },
  );
}

/** Undefined for a path that is absent, behind a link, or there only in another letter case. */
export function statInPlace(root: string, path: string): Stats | undefined {
  const absolute = join(root, path);
  try {
    const stats = lstatSync(absolute, { throwIfNoEntry: false });
    if (!stats || path === ROOT) return stats;
    const unlinked = stats.isSymbolicLink() ? dirname(absolute) : absolute;
    return canonical(unlinked) === unlinked ? stats : undefined;
  } catch {
    return undefined;
  }
}
