import { prepared, type Database } from '../../platform/database/connection';
import { indexable, TOKENIZER, wordsOf } from '../../search';
import type { SymbolFact } from '../extraction/facts';
import { lineStartsOf } from '../extraction/lines';
import { isField } from '../model';

export interface SearchableFile {
  path: string;
  /** Decoded and masked, with `\n` for every line end. */
  text: string;
  symbols: readonly SymbolFact[];
  /** The `search_row` of each symbol, in the same order. */
  searchRows: readonly number[];
  /** The indexes of the symbols whose rows stand as they are. */
  unchanged?: ReadonlySet<number>;
}

export const SEARCH_COLUMNS = ['name', 'signature', 'path', 'kind', 'doc', 'body'] as const;

const PENDING_BYTES = 16 * 1024 * 1024;

/**
 * Each checkout has a table for its code and one for its other text, so that neither another
 * checkout's words nor prose sway the ranking of code.
 */
export function searchTableOf(checkoutId: number, isText = false): string {
  return `search_${isText ? 'text_' : ''}${checkoutId}`;
}

/** For a FROM clause: a search table with the symbol of each row. CROSS JOIN matches only once. */
export function searchedSymbols(checkoutId: number, isText = false): string {
  const table = searchTableOf(checkoutId, isText);
  return `${table} CROSS JOIN symbols INDEXED BY symbols_by_search_row
    ON symbols.checkout_id = ${checkoutId} AND search_row = ${table}.rowid`;
}

export function searchTablesOf(checkoutId: number): string[] {
  return [searchTableOf(checkoutId), searchTableOf(checkoutId, true)];
}

export function createSearchTables(database: Database, checkoutId: number): void {
  for (const table of searchTablesOf(checkoutId)) {
    database.exec(
      `CREATE VIRTUAL TABLE IF NOT EXISTS ${table} USING fts5(
         ${SEARCH_COLUMNS.join(', ')},
         content = '', contentless_delete = 1, tokenize = '${TOKENIZER}'
       )`,
    );
    // The usual megabyte has a first index write many small segments, and then merge them.
    database.exec(`INSERT INTO ${table} (${table}, rank) VALUES ('hashsize', ${PENDING_BYTES})`);
  }
}

/** They keep no text to fill others from, so the tables behind them are copied. */
export function copySearchTables(database: Database, from: number, to: number): void {
  database.unsafeMode(true);
  try {
    for (const isText of [false, true]) {
      const [source, target] = [from, to].map((id) => searchTableOf(id, isText));
      for (const part of ['data', 'idx', 'docsize']) {
        database.exec(`DELETE FROM ${target}_${part};
          INSERT INTO ${target}_${part} SELECT * FROM ${source}_${part}`);
      }
    }
    // FTS5 remembers the tables as empty, and would write over what they hold now.
    database.pragma('writable_schema = RESET');
  } finally {
    database.unsafeMode(false);
  }
}

export function dropSearchTables(database: Database, checkoutId: number): void {
  for (const table of searchTablesOf(checkoutId)) database.exec(`DROP TABLE IF EXISTS ${table}`);
}

/** The words of deleted rows stay in a table until its segments are merged. */
export function purgeSearchTables(database: Database, checkoutId: number): void {
  for (const table of searchTablesOf(checkoutId)) {
    database.exec(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
  }
}

/** Adds a row for each symbol but the fields. Rows that these symbols had before must be deleted first. */
export function writeSearchRows(
  database: Database,
  table: string,
  { path, text, symbols, searchRows, unchanged }: SearchableFile,
): void {
  const insert = prepared(
    database,
    `INSERT INTO ${table} (rowid, ${SEARCH_COLUMNS.join(', ')})
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
  );
  const pathWords = indexable(path);
  const bodies = ownTextsOf(path.endsWith('.ipynb') ? withoutPictures(text) : text, symbols);
  symbols.forEach(({ name, signature, kind, doc }, index) => {
    if (unchanged?.has(index) || isField({ kind })) return;
    const columns = [nameWords(name), indexable(signature), pathWords, kind, indexable(doc)];
    insert.run(searchRows[index], ...columns, indexable(bodies[index] ?? ''));
  });
}

export function deleteSearchRows(
  database: Database,
  table: string,
  searchRows: readonly number[],
): void {
  const remove = prepared(database, `DELETE FROM ${table} WHERE rowid = ?`);
  for (const row of searchRows) remove.run(row);
}

/** A name of several words is also kept as one, so that `queryset` finds `QuerySet`. */
function nameWords(name: string): string {
  const words = wordsOf(name);
  return words.length > 1 ? `${words.join(' ')} ${words.join('')}` : words.join('');
}

/** Gives each line to the innermost symbol that holds it, and the rest to the module. */
function ownTextsOf(text: string, symbols: readonly SymbolFact[]): string[] {
  const starts = lineStartsOf(text);
  const owners = new Int32Array(starts.length);
  symbols.forEach((symbol, index) => {
    if (!isField(symbol)) owners.fill(index, symbol.docLine - 1, symbol.endLine);
  });

  const texts = symbols.map(() => '');
  let first = 0;
  for (let line = 1; line <= owners.length; line++) {
    const owner = owners[first] ?? 0;
    if (owners[line] === owner) continue;
    texts[owner] += text.slice(starts[first], starts[line]);
    first = line;
  }
  return texts;
}

function withoutPictures(notebook: string): string {
  return notebook.replace(/"image\/\w+": *"[^"\n]*"/g, '');
}
