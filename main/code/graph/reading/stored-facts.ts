import type { FileFacts } from '../../extraction/facts';
import type { FileNode, Graph } from './graph';
import { decodeFacts, decodeShortFacts, type ShortFacts } from '../../store/fact-bytes';

export function storedFacts(graph: Graph, file: FileNode): FileFacts | undefined {
  return encodedFacts(graph, file).map(decodeFacts)[0];
}

/** Much quicker, as the long lists never become objects. */
export function storedShortFacts(graph: Graph, file: FileNode): ShortFacts | undefined {
  return encodedFacts(graph, file).map(decodeShortFacts)[0];
}

/** Each symbol's row, in the order of the file's facts. */
export function rowsByPosition(graph: Graph, file: FileNode): number[] {
  return graph.column<number>(
    'SELECT id FROM symbols WHERE file_id = ? ORDER BY position',
    file.row,
  );
}

function encodedFacts(graph: Graph, file: FileNode): Buffer[] {
  const sql =
    'SELECT facts FROM ledger JOIN parses USING (parse_key) WHERE checkout_id = ? AND path = ?';
  return graph.column<Buffer>(sql, graph.checkout.id, file.path);
}
