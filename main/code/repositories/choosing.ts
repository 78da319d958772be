import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { CairnError } from '../../platform/errors';
import { gitLocationAt, isLinkedWorktree } from '../../platform/git/location';
import { worktreesByBranch } from '../../platform/git/refs';
import { canonical, pathInside, upwardsFrom, absolutePath } from '../../platform/paths';
import type { Caller } from '../../platform/registry/operation';
import { clipped, likelyMeant } from '../../platform/wording';
import type { CheckoutChoice } from '../checkout';
import { formerRoot, type Repository } from './catalog';
import type { Tracker } from './tracker';

/** A working folder of an indexed repository. A worktree may not have been indexed yet. */
export interface Worktree {
  repository: Repository;
  root: string;
}

const REPOSITORIES_NAMED = 30;

/**
 * The working folder that a call means: by `repo_id`, or else the caller's own.
 * Only a caller that gives no folder gets the only one.
 */
export function worktreeFor(tracker: Tracker, id: string | undefined, caller: Caller): Worktree {
  const repositories = tracker.catalog.repositories();
  if (id !== undefined) {
    const named = tracker.catalog.repository(id);
    const worktree = named ? mainWorktreeOf(tracker, named) : worktreeAt(tracker, id, caller);
    if (worktree) return worktree;
    throw unknownRepository(id, repositories);
  }
  const here = caller.cwd && worktreeHolding(tracker, absolutePath(caller.cwd, caller));
  if (here) return here;
  if (caller.cwd) throw outsideRepositories(absolutePath(caller.cwd, caller), repositories);
  const [only, ...others] = repositories;
  if (only && others.length === 0) return mainWorktreeOf(tracker, only);
  throw repositoryRequired(repositories);
}

/** As `worktreeFor`, and then the worktree that has `branch`, if one is named. */
export async function worktreeWithBranch(
  tracker: Tracker,
  { repo_id, branch }: CheckoutChoice,
  caller: Caller,
): Promise<Worktree> {
  const worktree = worktreeFor(tracker, repo_id, caller);
  if (branch === undefined) return worktree;
  const worktrees = gitLocationAt(worktree.root) && (await worktreesByBranch(worktree.root));
  const folder = worktrees?.get(branch);
  if (folder && existsSync(folder)) return { ...worktree, root: canonical(resolve(folder)) };
  // A branch that no worktree has is answered for by the main checkout.
  return mainWorktreeOf(tracker, worktree.repository);
}

/** The innermost working folder of an indexed repository that holds this path. */
export function worktreeHolding(tracker: Tracker, absolute: string): Worktree | undefined {
  for (const root of upwardsFrom(canonical(absolute))) {
    const repoId = tracker.holding(root)?.repoId;
    const repository = repoId ? tracker.catalog.repository(repoId) : ownerOfWorktree(tracker, root);
    if (repository) return { repository, root };
  }
  return undefined;
}

/** The indexed repository of which `root` is a linked worktree. */
export function ownerOfWorktree(tracker: Tracker, root: string): Repository | undefined {
  const location = gitLocationAt(root);
  if (!isLinkedWorktree(location)) return undefined;
  return tracker.catalog
    .repositories()
    .find(
      (repository) =>
        gitLocationAt(repository.root)?.commonDir === location?.commonDir &&
        tracker.holding(repository.root),
    );
}

function mainWorktreeOf(tracker: Tracker, repository: Repository): Worktree {
  const isReplaced = tracker.at(repository.root)?.isReplaced;
  return { repository, root: isReplaced ? formerRoot(repository) : repository.root };
}

function worktreeAt(tracker: Tracker, path: string, caller: Caller): Worktree | undefined {
  const isRooted = isAbsolute(path) || path.startsWith('~');
  if (!isRooted && !caller.cwd) return undefined;
  const absolute = absolutePath(path, caller);
  // A mistyped id must not pass for a path in the caller's own repository.
  return isRooted || existsSync(absolute) ? worktreeHolding(tracker, absolute) : undefined;
}

function unknownRepository(id: string, repositories: Repository[]): CairnError {
  const meant = likelyMeant(
    id,
    repositories.map((repository) => repository.id),
  );
  return new CairnError(
    'not_indexed',
    `No indexed repository is called, or holds, "${clipped(id, 200)}".${listed(repositories)}`,
    {
      agent: meant
        ? `Did you mean ${meant}?`
        : 'Pass an indexed one, or add it with index_directory.',
      window: 'Add its folder on Home.',
    },
    detailsOf(repositories),
  );
}

function outsideRepositories(folder: string, repositories: Repository[]): CairnError {
  const former = repositories.find(({ root }) => pathInside(root, canonical(folder)) !== undefined);
  const aside = former
    ? ` It held ${former.id}, and now holds another project.`
    : listed(repositories);
  return new CairnError(
    repositories.length > 1 ? 'repository_required' : 'not_indexed',
    `Your folder, ${clipped(folder, 200)}, is in no indexed repository.${aside}`,
    {
      agent:
        'Index your project with index_directory, or run `cairn index` in it. Pass repo_id only if you mean another.',
      window: 'Add its folder on Home.',
    },
    detailsOf(repositories),
  );
}

function repositoryRequired(repositories: Repository[]): CairnError {
  if (repositories.length === 0) {
    return new CairnError('not_indexed', 'No repository is indexed.', {
      agent: 'Call index_directory first.',
      window: 'Add its folder on Home.',
    });
  }
  return new CairnError(
    'repository_required',
    `More than one repository is indexed.${listed(repositories)}`,
    'Pass one of them as repo_id.',
    detailsOf(repositories),
  );
}

function listed(repositories: Repository[]): string {
  const ids = repositories.slice(0, REPOSITORIES_NAMED).map(({ id }) => id);
  const more = repositories.length > ids.length ? ', and more' : '';
  return ids.length > 0 ? ` Indexed: ${ids.join(', ')}${more}.` : '';
}

function detailsOf(repositories: Repository[]): Record<string, unknown> {
  return { repositories: repositories.map(({ id, root }) => ({ repo_id: id, root })) };
}
