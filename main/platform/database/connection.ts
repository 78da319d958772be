import { existsSync, writeFileSync } from 'node:fs';
import type BetterSqlite3 from 'better-sqlite3';
import { loadSqlite } from '../../../native/sqlite';

export type Database = BetterSqlite3.Database;
export type Statement<Row = unknown> = BetterSqlite3.Statement<unknown[], Row>;

/** What follows a database's path in the name of each of its files. */
export const SQLITE_SUFFIXES = ['', '-wal', '-shm'];

/** The write-ahead log is cut back to this size after each checkpoint. */
const WAL_LIMIT_BYTES = 16 * 1024 * 1024;

/** `FULL` makes each commit survive a power cut, which derived data does not need. */
export function connect(path: string, synchronous: 'FULL' | 'NORMAL' = 'NORMAL'): Database {
  const Sqlite = loadSqlite();
  // SQLite would let everyone read a new file. It gives the log the same mode as the database.
  if (path !== ':memory:' && !existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const database = new Sqlite(path);
  try {
    database.pragma('journal_mode = WAL');
    database.pragma(`synchronous = ${synchronous}`);
    // On macOS a plain fsync leaves the data in the disk's cache.
    if (synchronous === 'FULL') database.pragma('fullfsync = ON');
    database.pragma(`journal_size_limit = ${WAL_LIMIT_BYTES}`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

export function formatVersionOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

/** Rewrites a database and empties its log, as deleted rows stay readable in both until then. */
export function vacuum(database: Database): void {
  database.exec('VACUUM');
  database.pragma('wal_checkpoint(TRUNCATE)');
}

const statements = new WeakMap<Database, Map<string, Statement>>();

/** Prepares `sql` once for each connection. Values belong in parameters, never in `sql`. */
export function prepared<Row = unknown>(database: Database, sql: string): Statement<Row> {
  let cache = statements.get(database);
  if (!cache) statements.set(database, (cache = new Map<string, Statement>()));
  let statement = cache.get(sql);
  if (!statement) cache.set(sql, (statement = database.prepare(sql)));
  return statement as Statement<Row>;
}
