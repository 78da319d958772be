import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GitLocation } from './location';
import { runGit, tryGit } from './run-git';

export interface Head {
  /** Null on a detached HEAD. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

const BRANCH_PREFIX = 'refs/heads/';
const COMMIT = /^[0-9a-f]{40,64}$/;

/** Status asks this often, so git is started only for a ref that is not in a file of its own. */
export async function readHead(location: GitLocation | undefined): Promise<Head> {
  if (!location) return { branch: null, commit: null };
  const head = readLine(join(location.gitDir, 'HEAD'));
  if (COMMIT.test(head)) return { branch: null, commit: head };

  const ref = head.replace(/^ref: /, '');
  const loose = readLine(join(location.commonDir, ref));
  if (COMMIT.test(loose)) return { branch: branchOf(ref), commit: loose };

  const [name, commit] = await Promise.all([
    tryGit(location.root, ['symbolic-ref', '--quiet', 'HEAD']),
    tryGit(location.root, ['rev-parse', '--quiet', '--verify', 'HEAD']),
  ]);
  return { branch: branchOf(name?.trim()), commit: commit?.trim() ?? null };
}

export function isSameHead(first: Head, second: Head | undefined): boolean {
  return first.branch === second?.branch && first.commit === second.commit;
}

/** The folder in which each branch is checked out. */
export async function worktreesByBranch(root: string): Promise<Map<string, string>> {
  // This listing never quotes a path, and git before 2.36 has no -z for it.
  const listing = await runGit(root, ['worktree', 'list', '--porcelain']);
  const worktrees = new Map<string, string>();
  for (const entry of listing.split('\n\n')) {
    const folder = /^worktree (.+)$/m.exec(entry)?.[1];
    const branch = branchOf(/^branch (.+)$/m.exec(entry)?.[1]);
    if (folder && branch) worktrees.set(branch, folder);
  }
  return worktrees;
}

function branchOf(ref: string | undefined): string | null {
  return ref?.startsWith(BRANCH_PREFIX) ? ref.slice(BRANCH_PREFIX.length) : null;
}

function readLine(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}
