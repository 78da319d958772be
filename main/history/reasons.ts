import { prepared, type Database } from '../platform/database/connection';
import { hasTable } from '../platform/rewriting';
import type { EpisodeHeader } from './model';
import { backedOutIn } from './replay/dead-ends';
import { storyOf } from './replay/story';
import { headerOf, type Records } from './store/records';

/** An attempt that was backed out. */
export interface BackedOut {
  written: EpisodeHeader;
  backOut: EpisodeHeader;
  reason: string | undefined;
  explain(reason: string): void;
}

/** For a caller that knows what was said and run around the attempts on some symbols. */
export function backedOutOf(records: Records, repoId: string, symbolIds: string[]): BackedOut[] {
  const sql = 'UPDATE history_changes SET reason = ?, backed_out_by = ? WHERE id = ?';
  return symbolIds.flatMap((id) =>
    backedOutIn(records, storyOf(records, repoId, id)).flatMap((each) => {
      const { written, backOut, reason, isProbe } = each;
      if (!backOut || isProbe) return [];
      return {
        written: headerOf(written.episode),
        backOut: headerOf(backOut),
        reason,
        explain: (given: string) =>
          void prepared(records.database, sql).run(given, backOut.id, written.change.id),
      };
    }),
  );
}

/** The dead ends stay, unexplained. It serves the database and its backups alike. */
export function eraseReasons(database: Database, repoId: string, reasons: string[]): void {
  if (!hasTable(database, 'history_changes')) return;
  const sql = `UPDATE history_changes SET reason = NULL
    WHERE repo_id = ? AND reason IN (SELECT value FROM json_each(?))`;
  prepared(database, sql).run(repoId, JSON.stringify(reasons));
}
