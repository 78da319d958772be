import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { isDamage } from '../errors';
import type { Logger } from '../log';
import { connect, formatVersionOf, SQLITE_SUFFIXES, type Database } from './connection';

export interface IndexFormat {
  schema: string;
  /** Changes whenever the same source would give different rows. */
  revision: string;
}

/** Opens the database that can be rebuilt. One that is damaged or of another format starts empty. */
export function openIndexDb(path: string, format: IndexFormat, log: Logger): Database {
  const version = fingerprintOf(format);
  const current = openIfCurrent(path, version, log);
  if (current) return current;

  for (const suffix of SQLITE_SUFFIXES) rmSync(path + suffix, { force: true });
  const database = connect(path);
  database.transaction(() => {
    database.exec(format.schema);
    database.pragma(`user_version = ${version}`);
  })();
  return database;
}

function openIfCurrent(path: string, version: number, log: Logger): Database | undefined {
  let database: Database | undefined;
  try {
    database = connect(path);
    if (formatVersionOf(database) === version) return database;
  } catch (error) {
    if (!isDamage(error)) throw error;
    log.error('The index is damaged and will be rebuilt', error);
  }
  database?.close();
  return undefined;
}

function fingerprintOf({ schema, revision }: IndexFormat): number {
  return createHash('sha1').update(schema).update(revision).digest().readUInt32BE() >>> 1;
}
