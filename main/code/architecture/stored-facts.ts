import type { FileFacts } from '../extraction/facts';
import type { FileNode, Graph } from '../graph/reading/graph';

/** One field of a file's facts. SQLite cuts it out, so the rest never becomes objects. */
export function storedFacts<Field extends keyof FileFacts>(
  graph: Graph,
  file: FileNode,
  field: Field,
): FileFacts[Field] | undefined {
  const sql = `SELECT facts -> ? FROM ledger JOIN parses USING (hash)
    WHERE checkout_id = ? AND path = ?`;
  const [json] = graph.column<string | null>(sql, `$.${field}`, graph.checkout.id, file.path);
  return json ? (JSON.parse(json) as FileFacts[Field]) : undefined;
}

/** Each symbol's row, in the order of the file's facts. */
export function rowsByPosition(graph: Graph, file: FileNode): number[] {
  return graph.column<number>(
    'SELECT id FROM symbols WHERE file_id = ? ORDER BY position',
    file.row,
  );
}
