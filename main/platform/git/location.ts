import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Where git keeps the state of one working folder. */
export interface GitLocation {
  root: string;
  /** Holds this folder's own HEAD and index. */
  gitDir: string;
  /** Shared by all the worktrees of a repository, and so its identity. */
  commonDir: string;
}

/** Undefined unless `root` is the top of a working folder. It reads files, and so needs no git. */
export function gitLocationAt(root: string): GitLocation | undefined {
  const dotGit = join(root, '.git');
  if (!existsSync(dotGit)) return undefined;
  try {
    const gitDir = statSync(dotGit).isDirectory()
      ? realpathSync.native(dotGit)
      : follow(root, dotGit, 'gitdir:');
    if (!existsSync(join(gitDir, 'HEAD'))) return undefined;
    const pointer = join(gitDir, 'commondir');
    return { root, gitDir, commonDir: existsSync(pointer) ? follow(gitDir, pointer) : gitDir };
  } catch {
    // What a worktree leaves behind when its repository is deleted is a plain folder.
    return undefined;
  }
}

/** Whether `git worktree add` made this folder. */
export function isLinkedWorktree(location: GitLocation | undefined): boolean {
  return location !== undefined && location.gitDir !== location.commonDir;
}

/** The repository's main working folder. A bare repository has none. */
export function mainRootOf(location: GitLocation): string | undefined {
  if (location.gitDir === location.commonDir) return location.root;
  const main = gitLocationAt(resolve(location.commonDir, '..'));
  return main?.gitDir === location.commonDir ? main.root : undefined;
}

/** The folders that `git worktree add` made for this repository, and that are still there. */
export function linkedRootsOf({ commonDir }: GitLocation): string[] {
  const records = join(commonDir, 'worktrees');
  return (existsSync(records) ? readdirSync(records) : []).flatMap((name) => {
    try {
      return dirname(follow(join(records, name), join(records, name, 'gitdir')));
    } catch {
      return [];
    }
  });
}

function follow(base: string, pointerFile: string, prefix = ''): string {
  const target = readFileSync(pointerFile, 'utf8').slice(prefix.length).trim();
  return realpathSync.native(resolve(base, target));
}
