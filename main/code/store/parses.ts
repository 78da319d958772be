import { prepared, type Database } from '../../platform/database/connection';

const UNUSED = 'NOT EXISTS (SELECT 1 FROM ledger WHERE ledger.parse_key = parses.parse_key)';

/** A file's encoded facts, if this content has been parsed at this path. */
export function readParse(database: Database, key: string): Buffer | undefined {
  return prepared<Buffer>(database, 'SELECT facts FROM parses WHERE parse_key = ?')
    .pluck()
    .get(key);
}

export function writeParse(database: Database, key: string, facts: Buffer): void {
  prepared(database, 'INSERT OR IGNORE INTO parses (parse_key, facts) VALUES (?, ?)').run(
    key,
    facts,
  );
}

export function deleteParseIfUnused(database: Database, key: string): void {
  prepared(database, `DELETE FROM parses WHERE parse_key = ? AND ${UNUSED}`).run(key);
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

export function parseKeyOf(hash: string, mappedLanguage: string | undefined): string {
  return mappedLanguage === undefined ? hash : `${hash} ${mappedLanguage}`;
}
