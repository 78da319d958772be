import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tally } from '../../../platform/collections';
import { decodeText } from '../../../platform/text';
import type { FileNode, Graph } from '../../graph/reading/graph';

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const COMMENT_LINE = /^\s*(\/\/|\/\*|\* |# )/;

/**
 * Those of `names` that some file spells where the graph has neither a definition nor an edge:
 * in a string, say, or on a receiver of unknown type. Such a name may well be in use.
 */
export function unexplainedMentions(graph: Graph, names: ReadonlySet<string>): Set<string> {
  const unexplained = new Set<string>();
  for (const file of graph.files()) {
    const mentions = new Tally<string>();
    for (const line of linesOf(graph, file)) {
      if (COMMENT_LINE.test(line)) continue;
      for (const word of line.match(WORD) ?? []) if (names.has(word)) mentions.add(word);
    }
    if (mentions.size === 0) continue;

    for (const name of graph.column<string>(
      'SELECT name FROM symbols WHERE file_id = ?',
      file.row,
    )) {
      mentions.add(name, -1);
    }
    const sql = `SELECT DISTINCT name FROM edges JOIN symbols ON symbols.id = target_id
      WHERE edges.file_id = ?`;
    for (const name of graph.column<string>(sql, file.row)) mentions.delete(name);
    for (const [name, count] of mentions) if (count > 0) unexplained.add(name);
  }
  return unexplained;
}

export function linesOf({ checkout }: Graph, file: FileNode): string[] {
  try {
    return decodeText(readFileSync(join(checkout.root, file.path))).split('\n');
  } catch {
    // It has been deleted since it was indexed, and so mentions nothing.
    return [];
  }
}
