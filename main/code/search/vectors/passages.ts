import { groupBy } from '../../../platform/collections';
import { maskSecrets } from '../../../platform/secrets';
import { TimeSlicer } from '../../../platform/slices';
import { wordsOf, type Model, type Passage, type Vector } from '../../../search';
import { TYPE_KINDS, type Graph, type Node } from '../../graph/reading/graph';
import type { Query } from '../../graph/reading/query';
import { IS_FIELD, type SymbolKind } from '../../model';
import { indexedText } from '../indexed-text';

export const EMBEDDED_KINDS: ReadonlySet<SymbolKind> = new Set([
  'function',
  'method',
  ...TYPE_KINDS,
]);

/** Raise this when the same symbol would give another text. */
const FORMAT = 1;
const MAX_BODY_LENGTH = 1500;

/**
 * The vectors of these symbols, which are made the first time that a query needs them. One that a
 * save has just taken away has none. Undefined if the model has failed or been replaced.
 */
export async function vectorsOf(
  query: Query,
  model: Model,
  nodes: readonly Node[],
): Promise<Map<Node, Vector> | undefined> {
  const slicer = new TimeSlicer(query.signal);
  const keys = new Map<Node, string>();
  const embeddings: Promise<boolean>[] = [];
  for (const [path, inFile] of groupBy(nodes, ({ file }) => file.path)) {
    // One read, so that the text and the symbols are of the same save.
    const passages = query.read((graph) => {
      const present = inFile.flatMap((node) => storedOf(graph, node) ?? []);
      for (const { node, key } of present) keys.set(node, key);
      const lacking = present.filter(({ key }) => !model.vectorOf(key));
      const text = lacking.length > 0 && indexedText(query.services, query.checkout, path);
      const lines = text ? maskSecrets(text).split('\n') : undefined;
      return lines ? lacking.map((symbol) => passageOf(graph, symbol, lines)) : [];
    });
    embeddings.push(model.embedPassages(passages, { urgent: true }));
    if (slicer.isDue) await slicer.pause();
  }
  if ((await Promise.all(embeddings)).includes(false)) return undefined;
  const vectors = new Map<Node, Vector>();
  for (const [node, key] of keys) {
    const vector = model.vectorOf(key);
    if (vector) vectors.set(node, vector);
  }
  return vectors;
}

interface Stored {
  node: Node;
  /** Neither the symbol's file nor its place there is part of it. */
  key: string;
  doc: string;
  first: number;
  last: number;
}

function storedOf(graph: Graph, node: Node): Stored | undefined {
  const sql = `SELECT 'code ${FORMAT} ' || text_hash || ' ' || qualified_name, doc, start_line, end_line
    FROM symbols WHERE id = ?`;
  const [row] = graph.rows<[string, string, number, number]>(sql, node.row);
  return row && { node, key: row[0], doc: row[1], first: row[2], last: row[3] };
}

/** What the model reads of a symbol: its name, its doc comment, and the start of its own lines. */
function passageOf(graph: Graph, symbol: Stored, lines: readonly string[]): Passage {
  const { node, first, last } = symbol;
  const sql = `SELECT doc_line, end_line FROM symbols WHERE file_id = ? AND parent_id = ? AND NOT ${IS_FIELD}`;
  const own = lines.slice(first - 1, last);
  for (const [from, to] of graph.rows<[number, number]>(sql, node.file.row, node.row)) {
    own.fill('', Math.max(0, from - first), Math.max(0, to - first + 1));
  }

  const doc = asProse(symbol.doc);
  const code = own.join(' ').replace(/\s+/g, ' ').slice(0, MAX_BODY_LENGTH);
  // In some languages the doc comment is part of the body.
  const body = asProse(code).replace(doc, '');
  const text = [asProse(node.symbol.qualified_name), doc, body].filter(Boolean).join('. ');
  return { key: symbol.key, text };
}

/** The model knows words better than identifiers, and punctuation would use up half its tokens. */
export function asProse(text: string): string {
  return wordsOf(text).join(' ');
}
