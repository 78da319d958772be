import type { Checkout } from '../../code';
import { prepared } from '../../platform/database/connection';
import type { History } from '../history';

/** How many commits changed each symbol, under any of its names. Empty while none has been read. */
export async function commitsBySymbol(
  history: History,
  checkout: Checkout,
): Promise<Map<string, number>> {
  await history.caughtUpWithPast(checkout);
  const sql = `
    SELECT json_group_array(DISTINCT symbol_id), count(DISTINCT iif(episode.kind = 'commit', episode.id, NULL))
    FROM history_changes AS change CROSS JOIN history_episodes AS episode ON episode.id = episode_id
    WHERE change.repo_id = ? AND NOT is_rewritten AND change.kind IN ('function', 'method', 'endpoint')
    GROUP BY lineage ORDER BY max(position)`;
  const rows = prepared<[string, number]>(history.records.database, sql).raw().all(checkout.repoId);
  const counts = rows.filter(([, commits]) => commits > 0);
  return new Map(counts.flatMap(([ids, n]) => (JSON.parse(ids) as string[]).map((id) => [id, n])));
}
