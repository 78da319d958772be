import { prepared, type Database } from '../../platform/database/connection';

const UNUSED = 'NOT EXISTS (SELECT 1 FROM ledger WHERE ledger.hash = parses.hash)';

/** A file's encoded facts, if this content has been parsed at this path. */
export function readParse(database: Database, hash: string): Buffer | undefined {
  return prepared<Buffer>(database, 'SELECT facts FROM parses WHERE hash = ?').pluck().get(hash);
}

export function writeParse(database: Database, hash: string, facts: Buffer): void {
  prepared(database, 'INSERT OR IGNORE INTO parses (hash, facts) VALUES (?, ?)').run(hash, facts);
}

export function deleteParseIfUnused(database: Database, hash: string): void {
  prepared(database, `DELETE FROM parses WHERE hash = ? AND ${UNUSED}`).run(hash);
}

/** Deletes the parses that no checkout uses, except the newest that fit in `keptBytes`. */
export function collectParses(database: Database, keptBytes: number): void {
  prepared(
    database,
    `DELETE FROM parses WHERE rowid IN (
       SELECT id FROM (
         SELECT rowid AS id, sum(octet_length(facts)) OVER (ORDER BY rowid DESC) AS bytes
         FROM parses WHERE ${UNUSED}
       ) WHERE bytes > ?
     )`,
  ).run(keptBytes);
}
