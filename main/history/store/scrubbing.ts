import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { connect, prepared, type Database } from '../../platform/database/connection';
import { CairnError, messageOf } from '../../platform/errors';

/** Rewrites a database and empties its log, as deleted rows stay readable in both until then. */
export function scrub(database: Database): void {
  database.exec('VACUUM');
  database.pragma('wal_checkpoint(TRUNCATE)');
}

/** Makes the same erasure in each copy of the database that Cairn took by itself. */
export function eraseInBackups(folder: string, erase: (backup: Database) => void): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  for (const name of names.filter((each) => /^cairn-.+\.db$/.test(each))) {
    let backup: Database | undefined;
    try {
      const copy = (backup = connect(join(folder, name)));
      const hasHistory = "SELECT 1 FROM sqlite_schema WHERE name = 'history_versions'";
      if (!prepared(copy, hasHistory).get()) continue;
      copy.transaction(erase)(copy);
      scrub(copy);
    } catch (error) {
      throw new CairnError(
        'unreadable',
        `It is erased from history, but not from the backup ${name}: ${messageOf(error)}.`,
        `Delete that file from ${folder}, and ask again.`,
      );
    } finally {
      backup?.close();
    }
  }
}
