import { basename } from 'node:path';
import type { Folder, Marks } from './folder';
import type { Identity } from './record';

/**
 * - `itself`: the very folder, wherever it is now
 * - `same`: a clone or a copy of the project, which takes its place if the first has gone
 * - `related`: a fork, or too little is known. It is offered the notes, and inherits nothing.
 */
export type Kinship = 'itself' | 'same' | 'related' | 'unrelated';

export function kinshipOf(known: Identity, folder: Folder): Kinship {
  if (isItself(known, folder)) return 'itself';
  const isInPlace = known.root === folder.root;
  const { last_commit: last } = known;
  const hasHistory = last !== undefined;
  const continues = hasHistory && folder.commits.has(last);
  const sharesRoot = known.root_commits.some((commit) => folder.commits.has(commit));
  const [[ours], [theirs]] = [known.remotes, folder.remotes];

  // A shallow clone, or one after a forced push, has only its remote to show. But so has a new
  // project whose remote is still its template.
  const isNamedAlike = basename(known.root) === basename(folder.root);
  if (ours && ours === theirs) return continues || isNamedAlike ? 'same' : 'related';
  // Projects from one template share a root commit, and may keep the template as a second remote.
  if (ours && theirs) {
    const isFork = folder.remotes.includes(ours) || known.remotes.includes(theirs);
    return isFork || continues ? 'related' : 'unrelated';
  }
  if (continues) return 'same';

  // It was enrolled before identities were recorded, and its folder has not been seen since.
  const isUnseen = known.folder_mark === undefined;
  if (isUnseen && isInPlace && (sharesRoot || !hasHistory || !folder.hasCommits)) return 'same';
  const shared = known.names.filter((name) => folder.names.includes(name)).length;
  const looksAlike = shared >= known.names.length / 2;
  if (!hasHistory && isInPlace && looksAlike) return 'same';
  const isRestarted = looksAlike && known.folder_mark === folder.folder_mark;
  if (isRestarted && !folder.hasCommits && !theirs) return 'same';
  return sharesRoot || isRestarted || theirs === known.root ? 'related' : 'unrelated';
}

/** A folder stays itself when git comes to it or is taken from it, but not when that is replaced. */
export function isItself(known: Marks, found: Marks): boolean {
  if (known.git_mark && found.git_mark) return known.git_mark === found.git_mark;
  return known.folder_mark !== undefined && known.folder_mark === found.folder_mark;
}

export function commitsOf({ root_commits, last_commit }: Identity): string[] {
  return last_commit ? [...root_commits, last_commit] : root_commits;
}
