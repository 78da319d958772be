import { prepared, type Database } from '../../platform/database/connection';
import type { FileLinks, SymbolAddress } from '../resolution/links';
import type { FileRow } from './symbol-rows';

type Row = (string | number)[];

interface Table {
  select: string;
  insert: string;
  remove: string;
}

const EDGES = table('edges', ['source_id', 'target_id', 'kind', 'line', 'confirmed']);
const UNRESOLVED_CALLS = table('unresolved_calls', [
  'checkout_id',
  'source_id',
  'name',
  'line',
  'has_receiver',
]);

/** Makes a file's rows in `edges` and `unresolved_calls` match these links. */
export function writeLinks(
  database: Database,
  { id, checkoutId, path }: FileRow,
  { edges, unresolved }: Pick<FileLinks, 'edges' | 'unresolved'>,
  rowIdOf: (address: SymbolAddress) => number,
): void {
  const edgeRows = edges.map(({ from, to, kind, line, confirmed }) => {
    return [rowIdOf(from), rowIdOf(to), kind, line, Number(confirmed)];
  });
  const callRows = unresolved.map(({ from, name, line, hasReceiver }) => {
    return [checkoutId, rowIdOf({ path, symbol: from }), name, line, Number(hasReceiver)];
  });
  replaceRows(database, EDGES, id, edgeRows);
  replaceRows(database, UNRESOLVED_CALLS, id, callRows);
}

/** Deletes every link that touches these symbols of a file, and returns the files that held one. */
export function deleteLinksOf(database: Database, fileId: number, symbolIds: number[]): number[] {
  if (symbolIds.length === 0) return [];
  const ids = 'SELECT value FROM json_each(@ids)';
  const parameters = { fileId, ids: JSON.stringify(symbolIds) };
  prepared(
    database,
    `DELETE FROM unresolved_calls WHERE file_id = @fileId AND source_id IN (${ids})`,
  ).run(parameters);
  return prepared<number>(
    database,
    `DELETE FROM edges WHERE source_id IN (${ids}) OR target_id IN (${ids}) RETURNING file_id`,
  )
    .pluck()
    .all(parameters);
}

/** Most links outlast a change, and reading a row costs far less than writing one. */
function replaceRows(database: Database, table: Table, fileId: number, rows: Row[]): void {
  const stored = new Map<string, number[]>();
  const select = prepared<[number, string]>(database, table.select).raw();
  for (const [rowId, key] of select.all(fileId)) {
    stored.set(key, [...(stored.get(key) ?? []), rowId]);
  }

  const insert = prepared(database, table.insert);
  for (const row of rows) {
    const kept = stored.size > 0 && stored.get(row.join(' '))?.pop();
    if (!kept) insert.run(fileId, ...row);
  }
  const remove = prepared(database, table.remove);
  for (const rowId of [...stored.values()].flat()) remove.run(rowId);
}

function table(name: string, columns: string[]): Table {
  const key = `concat_ws(' ', ${columns.join(', ')})`;
  const values = columns.map(() => '?').join(', ');
  return {
    select: `SELECT rowid, ${key} FROM ${name} WHERE file_id = ?`,
    insert: `INSERT INTO ${name} (file_id, ${columns.join(', ')}) VALUES (?, ${values})`,
    remove: `DELETE FROM ${name} WHERE rowid = ?`,
  };
}
