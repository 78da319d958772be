import { prepared, type Database } from '../../platform/database/connection';
import type { FileLinks, SymbolAddress } from '../resolution/links';
import type { FileRow } from './symbol-rows';

interface Site {
  line: number;
  /** The table's other columns. */
  values: (string | number)[];
}

interface Table {
  select: string;
  insert: string;
  /** The same for `ROWS_AT_ONCE` rows. */
  insertMany: string;
  move: string;
  remove: string;
}

const ROWS_AT_ONCE = 16;

const EDGES = table('edges', ['source_id', 'target_id', 'kind', 'confirmed']);
const UNRESOLVED_CALLS = table('unresolved_calls', [
  'checkout_id',
  'source_id',
  'name',
  'has_receiver',
]);
const UNRESOLVED_ACCESSES = table('unresolved_accesses', [
  'checkout_id',
  'source_id',
  'name',
  'kind',
  'receiver',
]);

const HTTP_SITES = table('http_sites', [
  'checkout_id',
  'source_id',
  'role',
  'framework',
  'method',
  'path',
  'router',
  'target',
]);

/** Makes a file's rows match these links. */
export function writeLinks(
  database: Database,
  { id, checkoutId, path }: FileRow,
  { edges, unresolved, accesses, http }: FileLinks,
  rowIdOf: (address: SymbolAddress) => number,
): void {
  const edgeSites = edges.map(({ from, to, kind, line, confirmed }) => {
    return { line, values: [rowIdOf(from), rowIdOf(to), kind, Number(confirmed)] };
  });
  const callSites = unresolved.map(({ from, name, line, hasReceiver }) => {
    const sourceId = rowIdOf({ path, symbol: from });
    return { line, values: [checkoutId, sourceId, name, Number(hasReceiver)] };
  });
  const accessSites = accesses.map(({ from, name, line, kind, receiver }) => {
    return { line, values: [checkoutId, rowIdOf({ path, symbol: from }), name, kind, receiver] };
  });
  const httpSites = http.map(({ symbol, line, router = '', target = '', ...site }) => {
    const place = [checkoutId, rowIdOf({ path, symbol })];
    return {
      line,
      values: [...place, site.role, site.framework, site.method, site.path, router, target],
    };
  });
  replaceRows(database, HTTP_SITES, id, httpSites);
  replaceRows(database, EDGES, id, edgeSites);
  replaceRows(database, UNRESOLVED_CALLS, id, callSites);
  replaceRows(database, UNRESOLVED_ACCESSES, id, accessSites);
}

/** Deletes every link that touches these symbols of a file, and returns the files that held one. */
export function deleteLinksOf(database: Database, fileId: number, symbolIds: number[]): number[] {
  if (symbolIds.length === 0) return [];
  const ids = 'SELECT value FROM json_each(@ids)';
  const parameters = { fileId, ids: JSON.stringify(symbolIds) };
  for (const name of ['unresolved_calls', 'unresolved_accesses', 'http_sites']) {
    prepared(database, `DELETE FROM ${name} WHERE file_id = @fileId AND source_id IN (${ids})`).run(
      parameters,
    );
  }
  return prepared<number>(
    database,
    `DELETE FROM edges WHERE source_id IN (${ids}) OR target_id IN (${ids}) RETURNING file_id`,
  )
    .pluck()
    .all(parameters);
}

/** Most links outlast an edit, at most on another line, and no index holds the line. */
function replaceRows(database: Database, table: Table, fileId: number, sites: Site[]): void {
  const stored = new Map<string, [rowId: number, line: number][]>();
  const select = prepared<[string, number, number]>(database, table.select).raw();
  for (const [key, rowId, line] of select.all(fileId)) {
    const rows = stored.get(key);
    if (rows) rows.push([rowId, line]);
    else stored.set(key, [[rowId, line]]);
  }

  const added: Site[] = [];
  const move = prepared(database, table.move);
  for (const site of sites) {
    const { line, values } = site;
    const old = stored.size > 0 ? stored.get(values.join(' '))?.shift() : undefined;
    if (!old) added.push(site);
    else if (old[1] !== line) move.run(line, old[0]);
  }
  const remove = prepared(database, table.remove);
  for (const [rowId] of [...stored.values()].flat()) remove.run(rowId);
  insertRows(database, table, fileId, added);
}

function insertRows(database: Database, table: Table, fileId: number, sites: Site[]): void {
  for (let done = 0; done < sites.length;) {
    const count = sites.length - done >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
    const all: Site['values'] = [];
    for (const { line, values } of sites.slice(done, (done += count)))
      all.push(fileId, line, ...values);
    prepared(database, count === 1 ? table.insert : table.insertMany).run(...all);
  }
}

function table(name: string, columns: string[]): Table {
  const list = columns.join(', ');
  const row = `(?, ?, ${columns.map(() => '?').join(', ')})`;
  // Any error rolls all back. OR FAIL spares SQLite a journal for undoing the one statement.
  const insert = `INSERT OR FAIL INTO ${name} (file_id, line, ${list}) VALUES`;
  return {
    select: `SELECT concat_ws(' ', ${list}), rowid, line FROM ${name} WHERE file_id = ?`,
    insert: `${insert} ${row}`,
    insertMany: `${insert} ${Array(ROWS_AT_ONCE).fill(row).join(', ')}`,
    move: `UPDATE ${name} SET line = ? WHERE rowid = ?`,
    remove: `DELETE FROM ${name} WHERE rowid = ?`,
  };
}
