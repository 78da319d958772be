/** Changes words wherever a home holds them, whichever feature or format stored them. */
import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from './atomic-write';
import { prepared, type Database } from './database/connection';
import { decodesExactly, rewriteText } from './text';

export type Reword = (text: string) => string;

/** These say where the user's files are, and changing one would lose the way there. */
const LOCATIONS = ['root', 'folder'];
const TEXT_FILE = /\.(md|jsonl?|log|log\.1|txt|tmp)$/;

export function hasTable(database: Database, name: string): boolean {
  return prepared(database, 'SELECT 1 FROM sqlite_schema WHERE name = ?').get(name) !== undefined;
}

/** Every text in the tables that `isIncluded` takes. */
export function rewordTables(
  database: Database,
  reword: Reword,
  isIncluded: (table: string) => boolean = () => true,
): void {
  database.function('reworded', (text) => reword(text as string));
  const sql = `SELECT tables.name, columns.name FROM sqlite_schema AS tables,
    pragma_table_info(tables.name) AS columns WHERE tables.type = 'table' AND columns.type = 'TEXT'`;
  for (const [table, column] of prepared<[string, string]>(database, sql).raw().all()) {
    if (LOCATIONS.includes(column) || !isIncluded(table)) continue;
    database.exec(`UPDATE OR REPLACE "${table}" SET "${column}" = reworded("${column}")
      WHERE "${column}" IS NOT NULL AND reworded("${column}") <> "${column}" COLLATE BINARY`);
  }
}

/** Links are not followed: what they lead to is not Cairn's. */
export function textFilesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return textFilesIn(path);
    return entry.isFile() && TEXT_FILE.test(entry.name) ? [path] : [];
  });
}

/** The bytes around what changes stay, also in a file that is not UTF-8, and so does its date. */
export function rewordFile(path: string, reword: Reword): void {
  const bytes = readFileSync(path);
  const reworded = rewordBytes(path, bytes, reword);
  if (reworded === bytes) return;
  const { atime, mtime } = statSync(path);
  writeAtomically(path, reworded);
  utimesSync(path, atime, mtime);
}

/** Gives the same buffer back when nothing changes. */
export function rewordBytes(path: string, bytes: Buffer, reword: Reword): Buffer {
  const isLog = /\.(jsonl|log|log\.1)$/.test(path);
  const change = (text: string) => (isLog ? text.split('\n').map(reword).join('\n') : reword(text));
  if (decodesExactly(bytes)) return rewriteText(bytes, change);
  // A credential must still go, so it is replaced among the raw bytes, and every other byte stays.
  const raw = bytes.toString('latin1');
  const reworded = change(raw);
  return reworded === raw ? bytes : Buffer.from(reworded, 'latin1');
}
