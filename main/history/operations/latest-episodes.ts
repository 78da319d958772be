import { z } from 'zod';
import type { CodeSymbol } from '../../code';
import { prepared, type Database } from '../../platform/database/connection';
import { operationsUsing } from '../../platform/registry/operation';
import type { History } from '../history';
import type { ChangeKind, EpisodeHeader } from '../model';
import { headerOf, symbolOf, type ChangeRow, type EpisodeRow } from '../store/records';

export interface LatestEpisode extends EpisodeHeader {
  /** The first few that it changed. */
  symbols: (CodeSymbol & { change: ChangeKind })[];
  symbols_total: number;
  files_total: number;
}

const SYMBOLS_GIVEN = 4;

const LATEST = `SELECT * FROM history_episodes
  WHERE repo_id = ? AND NOT is_rewritten AND NOT is_unfinished ORDER BY position DESC LIMIT ?`;
const OWN_CHANGES = 'FROM history_changes WHERE episode_id = ? AND is_own';
const FIRST_CHANGES = `SELECT * ${OWN_CHANGES} ORDER BY kind = 'module', id LIMIT ${SYMBOLS_GIVEN}`;
const TOTALS = `SELECT count(*) AS symbols_total, count(DISTINCT path) AS files_total ${OWN_CHANGES}`;

export const listLatestEpisodes = operationsUsing<{ history: History }>()({
  name: 'list_latest_episodes',
  description:
    'Lists the latest commits and saves of several repositories, with what each changed.',
  audience: 'window',
  effect: 'reads',
  input: { repo_ids: z.array(z.string()), limit: z.int().min(1).max(200).default(30) },
  run({ repo_ids, limit }, { history }) {
    const { database } = history.records;
    const latest = repo_ids
      .flatMap((repoId) => prepared<EpisodeRow>(database, LATEST).all(repoId, limit))
      .sort((a, b) => b.position - a.position)
      .slice(0, limit);
    return { results: latest.map((row) => described(database, row)) };
  },
  toText: ({ results }) =>
    results.map((each) => `${each.timestamp} ${each.repo_id} ${each.kind}`).join('\n'),
});

function described(database: Database, row: EpisodeRow): LatestEpisode {
  type Totals = Pick<LatestEpisode, 'symbols_total' | 'files_total'>;
  const changes = prepared<ChangeRow>(database, FIRST_CHANGES).all(row.id);
  return {
    ...headerOf(row),
    ...prepared<Totals>(database, TOTALS).get(row.id)!,
    symbols: changes.map((each) => ({ ...symbolOf(each), change: each.change })),
  };
}
