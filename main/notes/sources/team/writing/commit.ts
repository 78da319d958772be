import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { CairnError } from '../../../../platform/errors';
import type { GitLocation } from '../../../../platform/git/location';
import { readHead } from '../../../../platform/git/refs';
import { gitBytes } from '../../../../platform/git/run-git';
import { INDEX_FILE } from '../store/index-file';
import { STORE_PATH } from '../store/location';
import type { Draft } from './draft';
import { cannotCommit, usersGit } from './users-git';

interface Made {
  commit: string;
  /** The store's index, as the commit before had it. */
  formerIndex: Buffer | undefined;
}

const INDEX_PATH = `${STORE_PATH}/${INDEX_FILE}`;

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

export async function requireCommittable(location: GitLocation, draft: Draft): Promise<void> {
  const busy = Object.entries(UNDER_WAY).find(([name]) => existsSync(join(location.gitDir, name)));
  if (busy) throw cannotCommit(busy[1]);
  if ((await readHead(location)).branch === null) throw cannotCommit('no branch is checked out');
  const check = usersGit(location.root, ['check-ignore', '--', ...pathsOf(draft)]);
  const ignored = await check.catch(() => '');
  if (ignored) throw cannotCommit(`git is set to ignore ${ignored.split('\n')[0]}`);
}

/**
 * Commits the draft and nothing else, through an index of its own, so that a failure cannot touch
 * what the user has staged. Their uncommitted lines in MEMORY.md stay out of the commit too.
 * Gives nothing when HEAD has these very files already.
 */
export async function commitDraft(
  location: GitLocation,
  draft: Draft,
  message: string,
): Promise<Made | undefined> {
  const { root, gitDir } = location;
  const index = join(gitDir, `cairn-index-${randomUUID()}`);
  const git = (args: string[], input?: string): Promise<string> =>
    usersGit(root, args, { index, input });
  try {
    const { commit: parent } = await readHead(location);
    if (parent) {
      copyIndex(join(gitDir, 'index'), index);
      await git(['read-tree', '--reset', parent]);
    }
    const treeBefore = await git(['write-tree']);
    const formerIndex = await indexAt(root, 'HEAD');
    await git(['update-index', '--add', '--remove', '--', ...pathsOf(draft)]);
    await stageIndex(root, draft.indexFrom(formerIndex), index);
    if ((await git(['write-tree'])) === treeBefore) return undefined;

    if ((await readHead(location)).commit !== parent) throw cannotCommit('HEAD moved meanwhile');
    await git(['commit', '--quiet', '--cleanup=whitespace', '--file=-'], message);
    return { commit: (await readHead(location)).commit ?? '', formerIndex };
  } finally {
    rmSync(index, { force: true });
  }
}

/** Tells git's own index of the commit. That is made, so a failure here is only a warning. */
export async function updateStaged(
  { root }: GitLocation,
  draft: Draft,
  made: Made,
): Promise<string[]> {
  const paths = pathsOf(draft);
  try {
    const staged = await indexAt(root, '');
    await usersGit(root, ['--literal-pathspecs', 'reset', '--quiet', 'HEAD', '--', ...paths]);
    if (staged && !made.formerIndex?.equals(staged))
      await stageIndex(root, draft.indexFrom(staged));
    return [];
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    return [`Committed, but git's index was not updated. Run: git reset -- ${STORE_PATH}`];
  }
}

function pathsOf(draft: Draft): string[] {
  return [INDEX_PATH, ...[...draft.files.keys()].map((path) => `${STORE_PATH}/${path}`)];
}

/** The copy spares git from reading every file again. Its time tells git which ones to distrust. */
function copyIndex(own: string, copy: string): void {
  if (!existsSync(own)) return;
  const { atime, mtime } = statSync(own);
  copyFileSync(own, copy);
  utimesSync(copy, atime, mtime);
}

/** The empty revision is what is staged. */
function indexAt(root: string, revision: 'HEAD' | ''): Promise<Buffer | undefined> {
  const read = gitBytes(root, ['cat-file', 'blob', `${revision}:${INDEX_PATH}`], {});
  return read.catch(() => undefined);
}

async function stageIndex(root: string, input: Buffer, index?: string): Promise<void> {
  const blob = await usersGit(root, ['hash-object', '-w', '--stdin', '--no-filters'], { input });
  const entry = `100644,${blob},${INDEX_PATH}`;
  await usersGit(root, ['update-index', '--add', '--cacheinfo', entry], { index });
}
