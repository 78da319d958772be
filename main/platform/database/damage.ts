import { loadSqlite } from '../../../native/sqlite';
import { isDamage } from '../errors';
import type { Database } from './connection';

/** Reads a whole database, and writes nothing to it. One that is absent or busy is not damaged. */
export function isDamaged(path: string): boolean {
  const Sqlite = loadSqlite();
  let database: Database | undefined;
  try {
    database = new Sqlite(path, { readonly: true });
    return database.pragma('integrity_check(1)', { simple: true }) !== 'ok';
  } catch (error) {
    return isDamage(error);
  } finally {
    database?.close();
  }
}
