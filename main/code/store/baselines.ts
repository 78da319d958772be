import { prepared, type Database } from '../../platform/database/connection';

/** A file as it was before one step of saves. */
export interface BaselineFile {
  step: number;
  path: string;
  /** Null if it was absent, or is not code. */
  facts: Buffer | null;
}

/** The step that saves are still joining. */
const OPEN = 0;
/** Each is compared again after every save, so only the latest are kept. */
const MAX_STEPS = 8;
const MAX_AGE_MS = 24 * 60 * 60 * 1000;

/** The earlier versions of saved files, kept for as long as something that used them is broken. */
export class Baselines {
  constructor(
    private readonly database: Database,
    private readonly checkoutId: number,
  ) {}

  /** Only the first save of a path in a step counts. */
  note(path: string, facts: Buffer | null): void {
    const sql = 'INSERT OR IGNORE INTO baselines VALUES (?, ?, ?, ?)';
    prepared(this.database, sql).run(this.checkoutId, OPEN, path, facts);
  }

  holds(path: string): boolean {
    const sql = 'SELECT 1 FROM baselines WHERE checkout_id = ? AND path = ?';
    return prepared(this.database, sql).get(this.checkoutId, path) !== undefined;
  }

  /** Ends the open step. A step's number is the time of that, or the first one free after it. */
  seal(time: number): void {
    const { database, checkoutId: id } = this;
    const seal = `UPDATE baselines
      SET step = max(@time, (SELECT max(step) + 1 FROM baselines WHERE checkout_id = @id))
      WHERE checkout_id = @id AND step = ${OPEN}`;
    const trim = `DELETE FROM baselines WHERE checkout_id = @id AND (step < @since OR step NOT IN (
      SELECT DISTINCT step FROM baselines WHERE checkout_id = @id ORDER BY step DESC LIMIT ${MAX_STEPS}
    ))`;
    prepared(database, seal).run({ id, time });
    prepared(database, trim).run({ id, since: time - MAX_AGE_MS });
  }

  /** The newest step first. */
  all(): BaselineFile[] {
    const sql = 'SELECT step, path, facts FROM baselines WHERE checkout_id = ? ORDER BY step DESC';
    return prepared<BaselineFile>(this.database, sql).all(this.checkoutId);
  }

  keepOnly(step: number, paths: readonly string[]): void {
    const sql = `DELETE FROM baselines WHERE checkout_id = ? AND step = ?
      AND path NOT IN (SELECT value FROM json_each(?))`;
    prepared(this.database, sql).run(this.checkoutId, step, JSON.stringify(paths));
  }

  clear(): void {
    prepared(this.database, 'DELETE FROM baselines WHERE checkout_id = ?').run(this.checkoutId);
  }
}
