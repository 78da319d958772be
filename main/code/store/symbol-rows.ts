import { prepared, type Database } from '../../platform/database/connection';
import type { SymbolFact } from '../extraction/facts';
import { isField, symbolId, type SymbolChange, type SymbolKind } from '../model';
import { ownTextHashes } from './own-text';
import { deleteSearchRows, searchTableOf, writeSearchRows } from './search-rows';

export interface FileRow {
  checkoutId: number;
  id: number;
  path: string;
  isText?: boolean;
}

export interface WrittenSymbols {
  /** The row of each symbol, in the order of the facts. */
  rowIds: number[];
  removedIds: number[];
  changes: SymbolChange[];
}

/** The columns that say what a symbol is. Any of them differing makes it a changed one. */
type Content = [
  name: string,
  qualifiedName: string,
  kind: SymbolKind,
  signature: string,
  doc: string,
  exported: number,
  isProperty: number,
  inTest: number,
  textHash: number,
];
type Position = [
  parentId: number | null,
  docLine: number,
  startLine: number,
  endLine: number,
  position: number,
];
type StoredRow = [id: number, searchRow: number, key: string, ...Content, ...Position];

const COLUMNS = `name, qualified_name, kind, signature, doc, exported, is_property, in_test,
  text_hash, parent_id, doc_line, start_line, end_line, position`;
const VALUES = '?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?';

/**
 * Makes a file's rows in `symbols` and in the search table match these symbols. A symbol keeps its
 * row for as long as it keeps its key, so the edges of other files outlast an edit.
 */
export function writeSymbols(
  database: Database,
  file: FileRow,
  text: string,
  symbols: readonly SymbolFact[],
): WrittenSymbols {
  const select = prepared<StoredRow>(
    database,
    `SELECT id, search_row, key, ${COLUMNS} FROM symbols WHERE file_id = ?`,
  ).raw();
  const insert = prepared(
    database,
    `INSERT INTO symbols (checkout_id, file_id, key, ${COLUMNS}) VALUES (?, ?, ?, ${VALUES})`,
  );
  const update = prepared(database, `UPDATE symbols SET (${COLUMNS}) = (${VALUES}) WHERE id = ?`);

  const stored = new Map(select.all(file.id).map((row) => [row[2], row]));
  const searchRows: number[] = [];
  const outdatedSearchRows: number[] = [];
  const unchanged = new Set<number>();
  const hashes = ownTextHashes(text, symbols);
  const written: WrittenSymbols = { rowIds: [], removedIds: [], changes: [] };
  const note = (key: string, name: string, kind: SymbolKind, change: SymbolChange['change']) => {
    // The symbol around a field changes with it.
    if (isField({ kind })) return;
    written.changes.push({ id: symbolId(file.path, key), qualified_name: name, kind, change });
  };

  symbols.forEach((symbol, position) => {
    const { key, qualifiedName, kind, docLine, startLine, endLine } = symbol;
    const content = contentOf(symbol, hashes[position] ?? 0);
    const parentId = written.rowIds[symbol.parent] ?? null;
    const values = [...content, parentId, docLine, startLine, endLine, position];
    const old = stored.get(key);
    stored.delete(key);
    if (old) {
      if (differs(old, values)) update.run(...values, old[0]);
      if (differs(old, content)) {
        outdatedSearchRows.push(old[1]);
        note(key, qualifiedName, kind, 'changed');
      } else {
        unchanged.add(position);
      }
      written.rowIds.push(old[0]);
      searchRows.push(old[1]);
    } else {
      const { lastInsertRowid } = insert.run(file.checkoutId, file.id, key, ...values);
      written.rowIds.push(Number(lastInsertRowid));
      searchRows.push(Number(lastInsertRowid));
      note(key, qualifiedName, kind, 'added');
    }
  });

  for (const [id, searchRow, key, , qualifiedName, kind] of stored.values()) {
    prepared(database, 'DELETE FROM symbols WHERE id = ?').run(id);
    written.removedIds.push(id);
    outdatedSearchRows.push(searchRow);
    note(key, qualifiedName, kind, 'removed');
  }

  const table = searchTableOf(file.checkoutId, file.isText);
  deleteSearchRows(database, table, outdatedSearchRows);
  writeSearchRows(database, table, {
    path: file.path,
    text,
    symbols,
    searchRows,
    unchanged,
  });
  return written;
}

/** The row of each of a file's symbols, in the order of its facts. */
export function readRowIds(database: Database, fileId: number): number[] {
  const sql = 'SELECT id FROM symbols WHERE file_id = ? ORDER BY position';
  return prepared<number>(database, sql).pluck().all(fileId);
}

function contentOf(symbol: SymbolFact, textHash: number): Content {
  const { name, qualifiedName, kind, signature, doc, exported, isProperty = false } = symbol;
  return [
    name,
    qualifiedName,
    kind,
    signature,
    doc,
    Number(exported),
    Number(isProperty),
    Number(symbol.isTest ?? false),
    textHash,
  ];
}

function differs([, , , ...stored]: StoredRow, values: readonly unknown[]): boolean {
  return values.some((value, column) => value !== stored[column]);
}
