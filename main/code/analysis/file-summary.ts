import type { FileNode, Graph } from '../graph/reading/graph';

type SymbolRow = [
  row: number,
  key: string,
  name: string,
  kind: string,
  doc: string,
  endLine: number,
];

/** Each symbol of the file with each file that surely uses it. */
export function usesInto(graph: Graph, { row }: FileNode): [target: number, user: number][] {
  const sql = `SELECT DISTINCT target_id, edges.file_id FROM symbols
    JOIN edges ON target_id = symbols.id WHERE symbols.file_id = ? AND confirmed`;
  return graph.rows(sql, row);
}

/** The file's module, and then its top-level symbols, the longest first. */
export function topLevelOf(graph: Graph, { row }: FileNode): SymbolRow[] {
  const sql = `SELECT id, key, name, kind, doc, end_line FROM symbols WHERE file_id = ?
    AND (key = '' OR parent_id IN (SELECT id FROM symbols WHERE file_id = ? AND key = ''))
    ORDER BY key != '', end_line - start_line DESC, position`;
  return graph.rows(sql, row, row);
}
