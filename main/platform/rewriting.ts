/** Changes words wherever a home holds them, whichever feature or format stored them. */
import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from './atomic-write';
import { prepared, type Database } from './database/connection';
import { decodesExactly, rewriteText } from './text';

export type Reword = (text: string) => string;

/** These say where the user's files are, and changing one would lose the way there. */
const LOCATIONS = ['root', 'folder'];
const TEXT_FILE = /\.(md|md\.archived-\d+|jsonl?|log|log\.1|txt|tmp)$/;

export function hasTable(database: Database, name: string): boolean {
  return prepared(database, 'SELECT 1 FROM sqlite_schema WHERE name = ?').get(name) !== undefined;
}

/** Which of a table's rows to change: all, none, or those with this value. */
type Rows = boolean | { column: string; value: string };

export function rewordTables(
  database: Database,
  reword: Reword,
  rowsOf: (table: string, columns: string[]) => Rows = () => true,
): void {
  database.function('reworded', (text: unknown) =>
    typeof text === 'string' ? reword(text) : text,
  );
  const names = (sql: string, ...values: string[]): string[] =>
    prepared<string>(database, sql)
      .pluck()
      .all(...values);
  for (const table of names("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
    const columns = names("SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'", table);
    const rows = rowsOf(table, columns);
    if (!rows) continue;
    const [only, values] = rows === true ? ['', []] : [`"${rows.column}" = ? AND`, [rows.value]];
    for (const column of columns.filter((name) => !LOCATIONS.includes(name))) {
      const update = `UPDATE OR REPLACE "${table}" SET "${column}" = reworded("${column}")
        WHERE ${only} reworded("${column}") <> "${column}" COLLATE BINARY`;
      database.prepare(update).run(...values);
    }
  }
}

/** Links are not followed: what they lead to is not Cairn's. */
export function filesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesIn(path);
    return entry.isFile() ? [path] : [];
  });
}

export function textFilesIn(folder: string): string[] {
  return filesIn(folder).filter((path) => TEXT_FILE.test(path));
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
  if (!TEXT_FILE.test(path)) return bytes;
  const isLog = /\.(jsonl|log|log\.1)$/.test(path);
  const change = (text: string) => (isLog ? text.split('\n').map(reword).join('\n') : reword(text));
  if (decodesExactly(bytes)) return rewriteText(bytes, change);
  // A credential must still go, so it is replaced among the raw bytes, and every other byte stays.
  const raw = bytes.toString('latin1');
  const reworded = change(raw);
  return reworded === raw ? bytes : Buffer.from(reworded, 'latin1');
}
