import type { Query } from '../../code';
import { isoTime } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { gitBytes, tryGit } from '../../platform/git/run-git';
import { isLivedIn, readPoint, type Point } from '../asking';
import type { History } from '../history';
import type { Coverage } from '../model';
import type { EpisodeRow } from '../store/records';

export interface Period {
  start: Point;
  /** What happened to the checkout in it, in order. */
  episodes: EpisodeRow[];
  from: string;
  to: string;
  coverage: Coverage;
}

type Bounds = { from: string; to?: string };

/** After `from`, and up to `to`. Between two revisions, git says which commits that is. */
export async function readPeriod(
  query: Query,
  history: History,
  { from, to }: Bounds,
  field = 'from',
): Promise<Period> {
  const { checkout, services } = query;
  const known = await history.caughtUpWithPast(checkout);
  const start = await readPoint(query, history, from, { field });
  const end =
    to === undefined ? to : await readPoint(query, history, to, { field: 'to', edge: 'end' });
  if (end && end.position < start.position) {
    const message = `"to" (${to}) is before "from" (${from}).`;
    throw new CairnError('invalid_params', message, 'Swap them.', { field: 'to' });
  }

  const until = end?.position ?? Number.MAX_SAFE_INTEGER;
  const commits = start.episode ? undefined : await commitsBetween(checkout.root, start, end);
  const sql = `SELECT * FROM history_episodes
    WHERE repo_id = ? AND position > ? AND position <= ? AND NOT is_rewritten ORDER BY position, id`;
  // A branch that was merged in the period may hold commits from before it.
  const episodes = prepared<EpisodeRow>(history.records.database, sql)
    .all(checkout.repoId, commits ? 0 : start.position, until)
    .filter((episode) =>
      commits && episode.kind === 'commit'
        ? commits.has(episode.commit_id ?? '')
        : episode.position > start.position && isLivedIn(checkout.root, episode),
    );
  const coverage =
    known.truncated && !known.partial && reachesBackTo(history, checkout.repoId, start)
      ? {}
      : known;
  return {
    start,
    episodes,
    coverage,
    from: isoTime(start.at),
    to: isoTime(end?.at ?? services.clock.now()),
  };
}

/** Without the commits of a branch that was only visited. */
export async function withoutVisited(root: string, episodes: EpisodeRow[]): Promise<EpisodeRow[]> {
  const fetched = episodes.filter((each) => each.kind === 'commit' && each.root === null);
  if (fetched.length === 0) return episodes;
  const input = `${fetched.map(({ commit_id }) => commit_id).join('\n')}\n^HEAD\n`;
  const listed = await gitBytes(root, ['rev-list', '--ignore-missing', '--stdin'], { input }).catch(
    nothingIfRefused,
  );
  const visited = new Set(listed?.toString().split('\n'));
  return episodes.filter((each) => each.root !== null || !visited.has(each.commit_id ?? ''));
}

/** Commits are read newest first, so what is missing lies before the oldest that is there. */
function reachesBackTo({ records }: History, repoId: string, { position }: Point): boolean {
  const sql =
    "SELECT 1 FROM history_episodes WHERE repo_id = ? AND position <= ? AND kind = 'commit'";
  return prepared(records.database, sql).get(repoId, position) !== undefined;
}

async function commitsBetween(root: string, start: Point, end: Point | undefined) {
  if (!start.commit) return undefined;
  const listed = await tryGit(root, ['rev-list', end?.commit ?? 'HEAD', `^${start.commit}`, '--']);
  return listed === undefined ? undefined : new Set(listed.split('\n'));
}
