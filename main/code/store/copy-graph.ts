import { prepared, type Database } from '../../platform/database/connection';
import { NO_STAMP } from '../files/source-file';
import { copySearchTables } from './search-rows';

const newId = (table: string, column: string): string =>
  `(SELECT new FROM temp.new_${table} WHERE old = ${column})`;

/** What stands in the copy for the columns that are not copied as they are. */
const REPLACED: Record<string, string> = {
  checkout_id: '@to',
  'files.id': newId('files', 'id'),
  file_id: newId('files', 'file_id'),
  'symbols.id': newId('symbols', 'id'),
  parent_id: newId('symbols', 'parent_id'),
  source_id: newId('symbols', 'source_id'),
  target_id: newId('symbols', 'target_id'),
  copied_from: 'search_row',
  // The other folder's stamps say nothing of this one's files.
  stamp: `'${NO_STAMP}'`,
};

const OF_FILES = 'file_id IN (SELECT old FROM temp.new_files)';
const ROWS_TO_COPY = {
  files: 'checkout_id = @from',
  symbols: 'id IN (SELECT old FROM temp.new_symbols)',
  edges: OF_FILES,
  unresolved_calls: OF_FILES,
  unresolved_accesses: OF_FILES,
  http_sites: OF_FILES,
  resolutions: OF_FILES,
  // A parse that failed is tried again.
  ledger: "checkout_id = @from AND coalesce(skip_reason, '') NOT GLOB 'parse_*'",
};

/**
 * Fills an empty checkout with the graph of another of its repository, and says whether there was
 * one. Its first run then has only the files that differ to index, as after a switch of branch.
 */
export function copySiblingGraph(database: Database, repoId: string, to: number): boolean {
  const sibling = 'SELECT min(id) FROM checkouts WHERE repo_id = ? AND complete';
  const from = prepared<number | null>(database, sibling).pluck().get(repoId);
  if (!from) return false;

  const lastIds = {
    files: 'SELECT max(id) FROM files',
    symbols: "SELECT seq FROM sqlite_sequence WHERE name = 'symbols'",
  };
  for (const [table, lastId] of Object.entries(lastIds)) {
    database.exec(`CREATE TABLE temp.new_${table} (old INTEGER PRIMARY KEY, new INTEGER)`);
    const number = `INSERT INTO temp.new_${table}
      SELECT id, (${lastId}) + row_number() OVER (ORDER BY id) FROM ${table} WHERE checkout_id = ?`;
    database.prepare(number).run(from);
  }
  for (const [table, condition] of Object.entries(ROWS_TO_COPY)) {
    const columns = (database.pragma(`table_info(${table})`) as { name: string }[]).map(
      ({ name }) => name,
    );
    const values = columns.map((name) => REPLACED[`${table}.${name}`] ?? REPLACED[name] ?? name);
    const copy = `INSERT OR FAIL INTO ${table} SELECT ${values.join()} FROM ${table} WHERE ${condition}`;
    database.prepare(copy).run({ from, to });
  }
  database.exec('DROP TABLE temp.new_files; DROP TABLE temp.new_symbols');
  copySearchTables(database, from, to);
  return true;
}
