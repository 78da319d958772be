import { prepared, type Database } from '../../../platform/database/connection';
import type { Changes, Review } from './changes';

export const CONSOLIDATION_TABLES = `
CREATE TABLE consolidations (
  run_id TEXT NOT NULL,
  brain TEXT NOT NULL,
  at INTEGER NOT NULL,
  started_by TEXT NOT NULL,
  -- JSON.
  changes TEXT NOT NULL,
  undone_at INTEGER,
  PRIMARY KEY (run_id, brain)
);

CREATE TABLE consolidation_reviews (
  brain TEXT NOT NULL,
  texts TEXT NOT NULL,
  first TEXT NOT NULL,
  second TEXT NOT NULL,
  reason TEXT NOT NULL,
  -- 0 once someone has said to keep both.
  is_open INTEGER NOT NULL,
  PRIMARY KEY (brain, texts)
);

-- Chunks that have been flagged for the wiki.
CREATE TABLE consolidation_flags (brain TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (brain, path));

-- From when the day until a brain's next daily run is counted.
CREATE TABLE consolidation_days (brain TEXT PRIMARY KEY, began_at INTEGER NOT NULL);
`;

/** What a person has said to keep, although no agent uses it. */
export const KEPT_TABLE =
  'CREATE TABLE consolidation_kept (brain TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (brain, path))';

/** One brain's part of a run. */
export interface RunRecord {
  run_id: string;
  brain: string;
  at: number;
  started_by: 'request' | 'daily';
  changes: Changes;
  undone_at: number | null;
}

export interface StoredReview extends Review {
  is_open: 0 | 1;
}

const RUNS_KEPT = 30;
const TABLES = [
  'consolidations',
  'consolidation_reviews',
  'consolidation_flags',
  'consolidation_days',
  'consolidation_kept',
];

/** What consolidation must remember, and no file of a brain says. */
export class Records {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  runsOf(brains: readonly string[]): RunRecord[] {
    const sql = `SELECT * FROM consolidations WHERE brain IN (SELECT value FROM json_each(?))
      ORDER BY rowid DESC`;
    return prepared<RunRecord & { changes: string }>(this.database, sql)
      .all(JSON.stringify(brains))
      .map((row) => ({ ...row, changes: JSON.parse(row.changes) as Changes }));
  }

  addRun({ run_id, brain, at, started_by, changes }: RunRecord): void {
    const insert = 'INSERT INTO consolidations VALUES (?, ?, ?, ?, ?, NULL)';
    this.run(insert, run_id, brain, at, started_by, JSON.stringify(changes));
    const trim = `DELETE FROM consolidations WHERE rowid IN (
      SELECT rowid FROM consolidations WHERE brain = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`;
    this.run(trim, brain, RUNS_KEPT);
  }

  markUndone({ run_id, brain }: RunRecord, at: number): void {
    this.run(
      'UPDATE consolidations SET undone_at = ? WHERE run_id = ? AND brain = ?',
      at,
      run_id,
      brain,
    );
  }

  reviewsIn(brain: string): StoredReview[] {
    const sql = `SELECT texts, first, second, reason, is_open FROM consolidation_reviews
      WHERE brain = ? ORDER BY rowid`;
    return prepared<StoredReview>(this.database, sql).all(brain);
  }

  putReview(brain: string, { texts, first, second, reason }: Review, isOpen: boolean): void {
    const sql = 'REPLACE INTO consolidation_reviews VALUES (?, ?, ?, ?, ?, ?)';
    this.run(sql, brain, texts, first, second, reason, Number(isOpen));
  }

  removeOpenReview(brain: string, { texts }: Review): void {
    const sql = 'DELETE FROM consolidation_reviews WHERE brain = ? AND texts = ? AND is_open';
    this.run(sql, brain, texts);
  }

  flaggedIn(brain: string): Set<string> {
    const sql = 'SELECT path FROM consolidation_flags WHERE brain = ?';
    return new Set(prepared<string>(this.database, sql).pluck().all(brain));
  }

  setFlagged(brain: string, path: string, isFlagged: boolean): void {
    if (isFlagged) this.run('REPLACE INTO consolidation_flags VALUES (?, ?)', brain, path);
    else this.run('DELETE FROM consolidation_flags WHERE brain = ? AND path = ?', brain, path);
  }

  keptIn(brain: string): Set<string> {
    const sql = 'SELECT path FROM consolidation_kept WHERE brain = ?';
    return new Set(prepared<string>(this.database, sql).pluck().all(brain));
  }

  setKept(brain: string, paths: readonly string[], isKept: boolean): void {
    const sql = isKept
      ? 'REPLACE INTO consolidation_kept SELECT ?, value FROM json_each(?)'
      : 'DELETE FROM consolidation_kept WHERE brain = ? AND path IN (SELECT value FROM json_each(?))';
    this.run(sql, brain, JSON.stringify(paths));
  }

  dayBeganAt(brain: string): number | undefined {
    const sql = 'SELECT began_at FROM consolidation_days WHERE brain = ?';
    return prepared<number>(this.database, sql).pluck().get(brain);
  }

  beginDay(brain: string, at: number): void {
    this.run('REPLACE INTO consolidation_days VALUES (?, ?)', brain, at);
  }

  erase(brain: string): void {
    for (const table of TABLES) this.run(`DELETE FROM ${table} WHERE brain = ?`, brain);
  }

  private run(sql: string, ...values: unknown[]): void {
    prepared(this.database, sql).run(...values);
  }
}
