import { byText } from '../../../platform/collections';
import type { FileNode, Graph } from '../../graph/reading/graph';
import { IS_FIELD, type SymbolKind } from '../../model';

/** A symbol, with only what whole-graph analyses need. */
export interface Vertex {
  /** Its place in the network. */
  index: number;
  row: number;
  key: string;
  kind: SymbolKind;
  file: FileNode;
  parent?: Vertex;
  /** What it calls, names, extends or has as a type: each once, in order. */
  uses: Vertex[];
  imports: Vertex[];
}

type SymbolRow = [row: number, parentRow: number | null, key: string, kind: SymbolKind];
type EdgeRow = [sourceRow: number, targetRow: number, isImport: number];

const SYMBOLS = `SELECT id, parent_id, key, kind FROM symbols WHERE file_id = ? AND NOT ${IS_FIELD}`;
const EDGES = `SELECT DISTINCT source_id, target_id, kind = 'imports' FROM edges
  WHERE file_id = ? AND confirmed AND kind != 'overrides' AND source_id != target_id`;

/** Every symbol but the fields, with its confirmed links, by path and key: the same in any index of the files. */
export function networkOf(graph: Graph): Vertex[] {
  return graph.memo(readNetwork, undefined);
}

/** A module or a namespace only holds other symbols, so it is neither counted nor ranked. */
export function isDefinition({ kind }: Pick<Vertex, 'kind'>): boolean {
  return kind !== 'module' && kind !== 'namespace';
}

export function isValue({ kind }: Vertex): boolean {
  return kind === 'constant' || kind === 'variable';
}

function readNetwork(graph: Graph): Vertex[] {
  const byRow = new Map<number | null, Vertex>();
  for (const file of graph.files()) {
    const rows = graph.rows<SymbolRow>(SYMBOLS, file.row).sort((a, b) => byText(a[2], b[2]));
    for (const [row, , key, kind] of rows) {
      byRow.set(row, { index: byRow.size, row, key, kind, file, uses: [], imports: [] });
    }
    for (const [row, parentRow] of rows) {
      const vertex = byRow.get(row);
      if (vertex) vertex.parent = byRow.get(parentRow);
    }
  }
  for (const file of graph.files()) {
    for (const [sourceRow, targetRow, isImport] of graph.rows<EdgeRow>(EDGES, file.row)) {
      const target = byRow.get(targetRow);
      if (target) byRow.get(sourceRow)?.[isImport ? 'imports' : 'uses'].push(target);
    }
  }
  const network = [...byRow.values()];
  for (const { uses, imports } of network) {
    uses.sort(byIndex);
    imports.sort(byIndex);
  }
  return network;
}

function byIndex(a: Vertex, b: Vertex): number {
  return a.index - b.index;
}
