import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GitLocation } from './location';
import { runGit, tryGit } from './run-git';

export interface Head {
  /** Null on a detached HEAD. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

interface DefaultBranch {
  name?: string;
  local?: string;
  origin?: string;
}

const BRANCH_PREFIX = 'refs/heads/';
const ORIGIN_PREFIX = 'refs/remotes/origin/';
const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];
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

/** The commit that a revision names, if any. */
export async function commitOf(root: string, revision: string): Promise<string | undefined> {
  if (revision.startsWith('-') || revision.includes('\0')) return undefined;
  const args = ['rev-parse', '--quiet', '--verify', `${revision}^{commit}`] as const;
  return (await tryGit(root, args))?.trim();
}

/** The default branch, here and on `origin`, as far as they exist. Hooks ask, so it reads files. */
export async function defaultBranchOf({ root, commonDir }: GitLocation): Promise<DefaultBranch> {
  let packed: string | undefined;
  const read = async (ref: string): Promise<string | undefined> => {
    if (existsSync(join(commonDir, 'reftable'))) return commitOf(root, ref);
    const loose = readLine(join(commonDir, ref));
    if (COMMIT.test(loose)) return loose;
    packed ??= `\n${readLine(join(commonDir, 'packed-refs'))}\n`;
    const end = packed.indexOf(` ${ref}\n`);
    return end < 0 ? undefined : packed.slice(packed.lastIndexOf('\n', end) + 1, end);
  };
  const stated = readLine(join(commonDir, ORIGIN_PREFIX, 'HEAD')).split(ORIGIN_PREFIX)[1];
  for (const name of [...(stated ? [stated] : []), ...USUAL_DEFAULTS]) {
    const [local, origin] = [await read(BRANCH_PREFIX + name), await read(ORIGIN_PREFIX + name)];
    if (local ?? origin) return { name, local, origin };
  }
  return {};
}

/** What git has begun in a folder and not finished. Its files then mix two histories. */
export function unfinishedIn(location: GitLocation | undefined): 'rebase' | 'merge' | undefined {
  const has = (name: string): boolean => !!location && existsSync(join(location.gitDir, name));
  if (has('rebase-merge') || has('rebase-apply')) return 'rebase';
  return has('MERGE_HEAD') ? 'merge' : undefined;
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
