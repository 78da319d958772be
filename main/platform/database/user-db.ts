import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CairnError, isDamage, messageOf } from '../errors';
import type { Home } from '../home';
import { connect, formatVersionOf, vacuum, type Database } from './connection';

/**
 * Takes the format one version further. A released migration never changes. A function may also
 * change the home's files, and must bear running twice, since a crash undoes only its SQL.
 */
export type Migration = string | ((database: Database, home: Home) => void);

/** Opens the database that cannot be rebuilt, migrating it to the format of the last migration. */
export function openUserDb(home: Home, migrations: readonly Migration[]): Database {
  const database = connectOrExplain(home);
  try {
    database.pragma('secure_delete = ON');
    const found = formatVersionOf(database);
    if (found > migrations.length) throw newerFormat(home, found, migrations.length);
    if (found === 0) migrate(database, home, migrations, migrations.length);
    for (let version = formatVersionOf(database); version < migrations.length; version++) {
      backUp(database, home, version);
      migrate(database, home, migrations.slice(version, version + 1), version + 1);
    }
    // An earlier format left deleted rows in free pages, where the scrubber does not look.
    if (found > 0 && found < migrations.length) vacuum(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A transaction that does not wait for the disk. It survives a kill, but maybe not a power cut. */
export function unsynced<Result>(database: Database, write: () => Result): Result {
  if (database.inTransaction) return write();
  database.pragma('synchronous = NORMAL');
  try {
    return database.transaction(write)();
  } finally {
    database.pragma('synchronous = FULL');
  }
}

function migrate(
  database: Database,
  home: Home,
  steps: readonly Migration[],
  version: number,
): void {
  database.transaction(() => {
    for (const step of steps) {
      if (typeof step === 'string') database.exec(step);
      else step(database, home);
    }
    database.pragma(`user_version = ${version}`);
  })();
}

function connectOrExplain(home: Home): Database {
  try {
    return connect(home.userDatabase, 'FULL');
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new CairnError(
      'unreadable',
      `${home.userDatabase} cannot be opened: ${messageOf(error)}.`,
      `Put a copy from ${home.backups} in its place, or move it aside to start afresh.`,
    );
  }
}

function backUp(database: Database, home: Home, version: number): void {
  const path = join(home.backups, `cairn-format-${version}.db`);
  mkdirSync(home.backups, { recursive: true, mode: 0o700 });
  rmSync(path, { force: true });
  database.prepare('VACUUM INTO ?').run(path);
  chmodSync(path, 0o600);
}

function newerFormat(home: Home, found: number, known: number): CairnError {
  return new CairnError(
    'newer_format',
    `${home.userDatabase} has format ${found}, and this Cairn reads formats up to ${known}.`,
    'Update Cairn. The file has not been changed.',
  );
}
