import { DAY_MS, type Clock } from '../../platform/clock';
import { prepared, type Database } from '../../platform/database/connection';
import { openIndexDb } from '../../platform/database/index-db';
import type { Logger } from '../../platform/log';
import type { Vector } from './vector';

const FORMAT = {
  schema: `CREATE TABLE vectors (
    hash BLOB NOT NULL UNIQUE,
    -- In days since the epoch.
    used_on INTEGER NOT NULL,
    vector BLOB NOT NULL
  );`,
  // Raise this when the same model would give another vector for the same text.
  revision: '1',
};

const KEPT_DAYS = 60;
/** A use is noted only this often, so that reading seldom writes. */
const NOTED_EVERY_DAYS = 14;
const PAGE_CACHE_KIBIBYTES = 4096;

/** Vectors by hash, in a database of their own. The main thread is its one writer. */
export class VectorCache {
  private readonly database: Database;

  constructor(
    path: string,
    private readonly clock: Clock,
    log: Logger,
  ) {
    this.database = openIndexDb(path, FORMAT, log);
    this.database.pragma(`cache_size = -${PAGE_CACHE_KIBIBYTES}`);
  }

  get(hash: Buffer): Vector | undefined {
    const select = 'SELECT used_on, vector FROM vectors WHERE hash = ?';
    const row = prepared<[number, Buffer]>(this.database, select).raw().get(hash);
    if (!row) return undefined;
    const [usedOn, bytes] = row;
    if (this.today() - usedOn >= NOTED_EVERY_DAYS) {
      const update = 'UPDATE vectors SET used_on = ? WHERE hash = ?';
      prepared(this.database, update).run(this.today(), hash);
    }
    return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Many reads are far quicker in one transaction, as each would otherwise lock the file. */
  together<Result>(reads: () => Result): Result {
    return this.database.transaction(reads)();
  }

  put(entries: readonly [hash: Buffer, Vector][]): void {
    const insert = prepared(this.database, 'INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)');
    this.database.transaction(() => {
      for (const [hash, { buffer, byteOffset, length }] of entries) {
        insert.run(hash, this.today(), Buffer.from(buffer, byteOffset, length));
      }
    })();
  }

  forgetUnused(): void {
    prepared(this.database, 'DELETE FROM vectors WHERE used_on < ?').run(this.today() - KEPT_DAYS);
  }

  close(): void {
    this.database.close();
  }

  private today(): number {
    return Math.floor(this.clock.now() / DAY_MS);
  }
}
