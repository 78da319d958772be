import { existsSync } from 'node:fs';
import type { QueryServices } from '../../code';
import type { History } from '../../history';
import { gitLocationAt } from '../../platform/git/location';
import { readHead } from '../../platform/git/refs';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import type { WorkState } from './state';
import { artifactExists, symbolsDifferingFrom } from './surroundings';

/** What has happened since some work was paused. */
export interface Since {
  /** Null if the state has no time that can be read. */
  age_ms: number | null;
  branch_changed: boolean;
  current_branch: string | null;
  /** The newest ones. */
  new_commits: Commit[];
  new_commits_total: number;
  changed_symbols: string[];
  missing_artifacts: string[];
  missing_worktrees: string[];
  /** What could not be compared, and why. */
  warnings: string[];
}

interface Commit {
  commit: string;
  author: string;
  subject: string;
}

const MAX_COMMITS = 50;

export async function whatHappenedSince(
  state: WorkState,
  services: QueryServices & { history: History },
): Promise<Since> {
  const { project_dir: root, git_branch, artifacts, worktrees = [] } = state;
  const age = services.clock.now() - Date.parse(state.timestamp);
  const location = root === undefined ? undefined : gitLocationAt(root);
  const { branch } = await readHead(location);
  const isGone = root !== undefined && !existsSync(root);
  return {
    age_ms: Number.isNaN(age) ? null : Math.max(0, age),
    branch_changed: Boolean(location && state.git_commit && branch !== (git_branch ?? null)),
    current_branch: branch,
    new_commits: [],
    new_commits_total: 0,
    changed_symbols: location || isGone ? [] : await savedSince(state, services),
    missing_artifacts: artifacts.map(({ path }) => path).filter((it) => !artifactExists(it, root)),
    missing_worktrees: worktrees.filter((folder) => !existsSync(folder)),
    warnings: isGone ? [`The project's folder, ${root}, is gone.`] : [],
    ...(location && (await changesInGit(state, location.root, services))),
  };
}

/** Without git, the save history is all there is to go by. */
async function savedSince(
  { repo_id: repoId, project_dir: root, history_cursor: afterEpisode }: WorkState,
  { history, checkouts }: QueryServices & { history: History },
): Promise<string[]> {
  if (!root || !repoId || !checkouts.repositoryIds().includes(repoId)) return [];
  await history.caughtUp({ root });
  const changes = history.changesOf({ repoId, root, afterEpisode }).flatMap((each) => each.changes);
  return [...new Set(changes.map(({ symbol_id }) => symbol_id))].sort();
}

async function changesInGit(
  { git_commit: commit, uncommitted_symbols: before = {} }: WorkState,
  root: string,
  services: QueryServices,
): Promise<Partial<Since>> {
  const isKnown = async (id: string): Promise<boolean> =>
    /^[0-9a-f]{4,64}$/i.test(id) &&
    (await tryGit(root, ['cat-file', '-e', `${id}^{commit}`])) !== undefined;
  if (commit && !(await isKnown(commit))) {
    return { warnings: [`git no longer knows the commit ${commit}, so nothing was compared.`] };
  }
  const range = commit ? `${commit}..HEAD` : 'HEAD';
  const [log, count, now] = await Promise.all([
    tryGit(root, ['log', '-z', `-${MAX_COMMITS}`, '--format=%H%n%an%n%s', range, '--']),
    tryGit(root, ['rev-list', '--count', range, '--']),
    symbolsDifferingFrom(services, root, commit),
  ]);
  const ids = now ? [...new Set([...Object.keys(before), ...Object.keys(now)])] : [];
  return {
    new_commits: recordsOf(log).map((record) => {
      const [commit = '', author = '', subject = ''] = record.split('\n');
      return { commit, author, subject };
    }),
    new_commits_total: Number(count ?? 0),
    changed_symbols: ids.filter((id) => before[id] !== now?.[id]).sort(),
    warnings: now
      ? []
      : ['Symbols were not compared: the folder is not indexed, or too much changed.'],
  };
}
