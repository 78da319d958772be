import { prepared, type Database } from '../../platform/database/connection';
import { Baselines } from './baselines';

/** A checkout's saves, and what history last saw of it, follow it to its new folder. */
export function moveCheckout(database: Database, repoId: string, from: string, to: string): void {
  const run = (sql: string) => prepared(database, sql).run({ repoId, from, to }).changes;
  database.transaction(() => {
    new Baselines(database, repoId, to).clear();
    run('UPDATE history_episodes SET root = @to WHERE repo_id = @repoId AND root = @from');
    run('UPDATE history_writes SET root = @to WHERE repo_id = @repoId AND root = @from');
    if (run('UPDATE history_checkouts SET root = @to WHERE repo_id = @repoId AND root = @from')) {
      run('UPDATE history_files SET root = @to WHERE root = @from');
    }
  })();
}

/** The folder may have been another repository's worktree, whose files are no start for this one. */
export function claimFolder(database: Database, repoId: string, root: string): void {
  const sql = 'SELECT 1 FROM history_checkouts WHERE root = ? AND repo_id <> ?';
  if (prepared(database, sql).get(root, repoId)) new Baselines(database, repoId, root).clear();
}

/** The oldest commit that history has read, and then the one at which it left the checkout. */
export function commitsSeenAt(database: Database, repoId: string, root: string): string[] {
  const sql = `SELECT commit_id FROM history_episodes
    WHERE repo_id = ? AND kind = 'commit' ORDER BY position LIMIT 1`;
  const last = new Baselines(database, repoId, root).progress()?.commit_id;
  return last ? [...prepared<string>(database, sql).pluck().all(repoId), last] : [];
}
