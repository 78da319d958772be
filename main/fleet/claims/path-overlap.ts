import { statSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { repositoryPath } from '../../code';
import { ROOT } from '../../platform/paths';

const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';
/** Past this many alternatives, further braces are read as `*`. */
const MAX_ALTERNATIVES = 32;
const BRACES = /\{([^{}]*,[^{}]*)\}/;
const SPECIAL = /[*?{}[\]]/;

/** Whether some file could be named by both. Each is a path or a glob, as `pathPattern` spells it. */
export function pathsOverlap(first: string, second: string): boolean {
  const [a, b] = IGNORES_CASE ? [first.toLowerCase(), second.toLowerCase()] : [first, second];
  if (a === b || isFolderOf(a, b) || isFolderOf(b, a)) return true;
  if (!/[*?{]/.test(a + b) || !endsAgree(a, b)) return false;
  const others = alternativesOf(b);
  return alternativesOf(a).some((one) => others.some((other) => globsMeet(one, other)));
}

/** One spelling for a file, folder or glob: relative, with `/`. A folder becomes `folder/**`. */
export function pathPattern(root: string, given: string): string {
  const path = repositoryPath(root, given);
  if (path === ROOT) return '**';
  const isFolder = /[/\\]$/.test(given.trim()) || isFolderOnDisk(join(root, path));
  return isFolder ? `${path}/**` : path;
}

export function isGlob(pattern: string): boolean {
  return /[*?]/.test(pattern) || BRACES.test(pattern);
}

/** Compares the plain text before the first wildcard and after the last, which rules out most pairs. */
function endsAgree(first: string, second: string): boolean {
  const [ours, theirs] = [first.split(SPECIAL), second.split(SPECIAL)];
  const [start = '', otherStart = ''] = [ours[0], theirs[0]];
  const [end = '', otherEnd = ''] = [ours.at(-1), theirs.at(-1)];
  const startsAgree = start.startsWith(otherStart) || otherStart.startsWith(start);
  return startsAgree && (end.endsWith(otherEnd) || otherEnd.endsWith(end));
}

function isFolderOf(folder: string, pattern: string): boolean {
  return pattern.startsWith(`${folder}/`) && !isGlob(folder);
}

function isFolderOnDisk(absolute: string): boolean {
  try {
    return statSync(absolute).isDirectory();
  } catch {
    return false;
  }
}

function alternativesOf(glob: string, room = MAX_ALTERNATIVES): string[] {
  const choices = BRACES.exec(glob)?.[1]?.split(',');
  if (!choices) return [glob];
  const kept = choices.length <= room ? choices : ['*'];
  return kept.flatMap((choice) =>
    alternativesOf(
      glob.replace(BRACES, () => choice),
      room / kept.length,
    ),
  );
}

function globsMeet(first: string, second: string): boolean {
  return sequencesMeet(first.split('/'), second.split('/'), '**', namesMeet);
}

function namesMeet(first: string, second: string): boolean {
  return readingsOf(first).some((one) =>
    readingsOf(second).some((other) => sequencesMeet(one, other, '*', charactersMeet)),
  );
}

/** Brackets are part of a name such as `[id].tsx`. Beside a wildcard, as in `*.[ch]`, they may be a set. */
function readingsOf(name: string): string[][] {
  const mayHaveSet = name.includes('[') && /[*?]/.test(name);
  return mayHaveSet ? [[...name], name.match(/\[[^\]]+\]|./gsu) ?? []] : [[...name]];
}

/** Each is a character, `?` or a set. Two sets are taken to meet. */
function charactersMeet(first: string, second: string): boolean {
  if (first === second || first === '?' || second === '?') return true;
  const [set, other] = first.startsWith('[') && first !== '[' ? [first, second] : [second, first];
  if (!set.startsWith('[') || set === '[') return false;
  return [...other].length > 1 || picomatch.isMatch(other, set, { dot: true, posix: true });
}

/** Whether one sequence fits both patterns, in which `star` stands for any run of items. */
function sequencesMeet(
  first: readonly string[],
  second: readonly string[],
  star: string,
  itemsMeet: (first: string, second: string) => boolean,
): boolean {
  // `below[j]`: whether the rest of `first` after item i meets `second` from item j on.
  let below: boolean[] = [];
  for (let i = first.length; i >= 0; i--) {
    const row = new Array<boolean>(second.length + 1);
    for (let j = second.length; j >= 0; j--) {
      const [a, b] = [first[i], second[j]];
      if (a === star || b === star) row[j] = below[j] === true || row[j + 1] === true;
      else if (a === undefined || b === undefined) row[j] = a === b;
      else row[j] = below[j + 1] === true && itemsMeet(a, b);
    }
    below = row;
  }
  return below[0] === true;
}
