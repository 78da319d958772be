import { prepared, type Database } from '../../platform/database/connection';
import type { Migration } from '../../platform/database/user-db';
import type { EpisodeRow } from './records';

export const CREDITS_MIGRATION: Migration = `
-- Saves that come together are one episode, although several agents may have made them.
ALTER TABLE history_saved_files ADD COLUMN agent_id TEXT;
`;

/** Names the author of a whole save. False if it has one already. */
export function creditEpisode(database: Database, episodeId: number, agentId: string): boolean {
  const sql = `UPDATE history_episodes SET agent_id = ?
    WHERE id = ? AND kind = 'working_tree' AND agent_id IS NULL`;
  return prepared(database, sql).run(agentId, episodeId).changes > 0;
}

/** Names the author of one file of a save, and of the save once all its changes are that agent's. */
export function creditFile(
  database: Database,
  { id, repo_id, agent_id }: EpisodeRow,
  path: string,
  agentId: string,
): boolean {
  const credit = `UPDATE history_saved_files SET agent_id = ?
    WHERE repo_id = ? AND path = ? AND episode_id = ? AND agent_id IS NULL`;
  const others = `SELECT 1 FROM history_changes AS change
    CROSS JOIN history_saved_files AS file USING (repo_id, path, episode_id)
    WHERE change.episode_id = ? AND file.agent_id IS NOT ?`;
  if (agent_id !== null) return false;
  return database.transaction(() => {
    if (prepared(database, credit).run(agentId, repo_id, path, id).changes === 0) return false;
    if (!prepared(database, others).get(id, agentId)) creditEpisode(database, id, agentId);
    return true;
  })();
}
