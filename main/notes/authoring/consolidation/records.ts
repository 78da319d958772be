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

/** The two tables that list paths. */
type Mark = 'flags' | 'kept';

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
    const sql = 'UPDATE consolidations SET undone_at = ? WHERE run_id = ? AND brain = ?';
    this.run(sql, at, run_id, brain);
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

  marked(mark: Mark, brain: string): Set<string> {
    const sql = `SELECT path FROM consolidation_${mark} WHERE brain = ?`;
    return new Set(prepared<string>(this.database, sql).pluck().all(brain));
  }

  setMarked(mark: Mark, brain: string, paths: readonly string[], isMarked: boolean): void {
    const sql = isMarked
      ? `REPLACE INTO consolidation_${mark} SELECT ?, value FROM json_each(?)`
      : `DELETE FROM consolidation_${mark} WHERE brain = ? AND path IN (SELECT value FROM json_each(?))`;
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
