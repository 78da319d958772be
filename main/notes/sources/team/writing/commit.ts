import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { GitLocation } from '../../../../platform/git/location';
import { isCommitOpen } from '../../../../platform/git/open-commit';
import { readHead } from '../../../../platform/git/refs';
import { STORE_PATH } from '../store/location';
import { cannotCommit, contentOf, stage, usersGit } from './users-git';
import { isReformatted, type FileChange } from './versions';

/** What git keeps in its folder while something is under way. */
const UNDER_WAY = {
  MERGE_HEAD: 'a merge is in progress',
  'rebase-merge': 'a rebase is in progress',
  'rebase-apply': 'a rebase is in progress',
  CHERRY_PICK_HEAD: 'a cherry-pick is in progress',
  REVERT_HEAD: 'a revert is in progress',
  SQUASH_MSG: 'a squash merge is in progress',
  'index.lock': 'another git process holds index.lock',
};

/** Stands in for `git hook run` before git 2.36. Git ignores an alias for a command that it has. */
const HOOK_ALIAS =
  'alias.hook=!f() { h=$(git rev-parse --git-path "hooks/$3"); shift 4; test ! -x "$h" || "$h" "$@"; }; f';

export async function requireCommittable(location: GitLocation, paths: string[]): Promise<void> {
  const { root, gitDir } = location;
  if (await isCommitOpen(root)) throw cannotCommit('a commit of yours is in progress');
  const busy = Object.entries(UNDER_WAY).find(([name]) => existsSync(join(gitDir, name)));
  if (busy) throw cannotCommit(busy[1]);
  if ((await readHead(location)).branch === null) throw cannotCommit('no branch is checked out');
  const inStore = paths.map((path) => `${STORE_PATH}/${path}`);
  const ignored = await usersGit(root, ['check-ignore', '--', ...inStore]).catch(() => '');
  if (ignored) throw cannotCommit(`git is set to ignore ${ignored.split('\n')[0]}`);
}

/**
 * Commits these changes on `parent`, and nothing else. It takes the steps of `git commit` one by
 * one, since that would use the user's message file and commit whatever a hook staged.
 * Gives null when `parent` has these very files already.
 */
export async function commitChanges(
  location: GitLocation,
  parent: string | null,
  changes: FileChange[],
  message: string,
): Promise<{ commit: string | null; warnings: string[] }> {
  const { root, gitDir } = location;
  const scratch = mkdtempSync(join(gitDir, 'cairn-commit-'));
  const [index, messageFile] = [join(scratch, 'index'), join(scratch, 'COMMIT_EDITMSG')];
  const git = (args: string[], input?: Buffer) => usersGit(root, args, { index, input });
  const hook = (name: string, ...args: string[]) =>
    git(['-c', HOOK_ALIAS, 'hook', 'run', '--ignore-missing', name, '--', ...args]);
  const treeWith = async (files: FileChange[]): Promise<string> => {
    await git(['read-tree', ...(parent ? ['--reset', parent] : ['--empty'])]);
    for (const { path, committed } of files) await stage(root, path, committed, index);
    return git(['write-tree']);
  };
  try {
    copyIndex(join(gitDir, 'index'), index);
    let tree = await treeWith(changes);
    if (parent && tree === (await git(['rev-parse', `${parent}^{tree}`]))) {
      return { commit: null, warnings: [] };
    }
    writeFileSync(messageFile, message);
    await hook('pre-commit');
    if ((await git(['write-tree'])) !== tree) {
      // Of what a hook has staged, only a formatter's work on these files belongs here.
      for (const change of changes) {
        const staged = await contentOf(root, change.path, { index });
        if (isReformatted(change.committed, staged)) change.committed = staged;
      }
      tree = await treeWith(changes);
    }
    await hook('prepare-commit-msg', messageFile, 'message');
    await hook('commit-msg', messageFile);

    const signs = await git(['config', '--type=bool', '--default=false', 'commit.gpgsign']);
    const options = [...(parent ? ['-p', parent] : []), ...(signs === 'true' ? ['-S'] : [])];
    const text = await git(['stripspace'], readFileSync(messageFile));
    const commit = await git(['commit-tree', ...options, tree], Buffer.from(`${text}\n`));
    await requireCommittable(
      location,
      changes.map(({ path }) => path),
    );
    if ((await readHead(location)).commit !== parent) throw cannotCommit('HEAD moved meanwhile');
    await git(['update-ref', '-m', `commit: ${text.split('\n')[0]}`, 'HEAD', commit, parent ?? '']);

    // The commit is made, so a failure from here on is only a warning.
    const warnings = await updateStaged(root, changes).then(
      () => [],
      () => [`Committed, but git's index was not updated. Run: git reset -- ${STORE_PATH}`],
    );
    await hook('post-commit').catch(() => {});
    return { commit, warnings };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Without this, the user's next commit would take the change back. */
async function updateStaged(root: string, changes: FileChange[]): Promise<void> {
  for (const change of changes) {
    await stage(root, change.path, change.staged(await contentOf(root, change.path, {})));
  }
}

/** The copy spares hooks from reading every file again. Its time tells git which ones to distrust. */
function copyIndex(own: string, copy: string): void {
  if (!existsSync(own)) return;
  const { atime, mtime } = statSync(own);
  copyFileSync(own, copy);
  utimesSync(copy, atime, mtime);
}
