import { createHash } from 'node:crypto';
import { readdirSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { gitLocationAt } from '../../../platform/git/location';
import { tryGitNow } from '../../../platform/git/run-git';
import { childOf, ROOT } from '../../../platform/paths';
import { LIST_REMOTES, remotesIn } from './remotes';

/** What tells a folder on the disk from a copy of it, and stays the same when it is renamed. */
export interface Marks {
  folder_mark?: string;
  /** Of git's own folder, which all the worktrees share. */
  git_mark?: string;
}

/** What a folder shows of the project in it. */
export interface Folder extends Marks {
  root: string;
  remotes: string[];
  /** Those that were asked about, and that it has. */
  commits: Set<string>;
  hasCommits: boolean;
  names: string[];
}

const NAMES_SAMPLED = 40;
const FOLDERS_SAMPLED = 40;

/** It starts git and waits for it, so it is only for a folder whose marks are not the known ones. */
export function examine(root: string, commits: string[]): Folder {
  const marks = marksOf(root);
  const ask: typeof tryGitNow = (...given) => marks.git_mark && tryGitNow(...given);
  const asked = ['HEAD', ...commits];
  const answers = ask(root, ['cat-file', '--batch-check'], `${asked.join('\n')}\n`)?.split('\n');
  const found = new Set(asked.filter((_, line) => answers?.[line]?.includes(' commit ')));
  return {
    root,
    ...marks,
    remotes: remotesIn(ask(root, LIST_REMOTES), root),
    hasCommits: found.delete('HEAD'),
    commits: found,
    names: namesIn(root),
  };
}

export function marksOf(root: string): Marks {
  const location = gitLocationAt(root);
  return { folder_mark: markOf(root), git_mark: location && markOf(location.commonDir) };
}

/** Hashes of the paths of a project's first few files, for where git says nothing about it. */
export function namesIn(root: string): string[] {
  const [folders, paths] = [[ROOT], [] as string[]];
  for (const folder of folders) {
    for (const entry of entriesOf(join(root, folder))) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (!entry.isDirectory()) paths.push(childOf(folder, entry.name));
      else if (folders.length < FOLDERS_SAMPLED) folders.push(childOf(folder, entry.name));
    }
    if (paths.length >= NAMES_SAMPLED) break;
  }
  return paths
    .slice(0, NAMES_SAMPLED)
    .map((path) => createHash('sha1').update(path).digest('hex').slice(0, 8));
}

/** An inode's number is given out again, so it counts only together with the time of its making. */
function markOf(path: string): string | undefined {
  try {
    const { ino, birthtimeNs } = statSync(path, { bigint: true });
    return birthtimeNs > 0n ? `${ino}-${birthtimeNs}` : `${ino}@${path}`;
  } catch {
    return undefined;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}
