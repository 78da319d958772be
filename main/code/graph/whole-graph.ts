import { byText } from '../../platform/collections';
import type { Work } from '../../platform/slices';
import type { EdgeKind } from '../model';
import type { FileNode, Graph } from './reading/graph';
import { callsIn, guessesFor } from './reading/possible-calls';
import type { ExportedGraph, GraphEdge } from './results';
import { accessesIn, fieldGuessesFor } from './reading/possible-accesses';

/** In an order that depends only on the files, so that two exports can be compared. */
export function* wholeGraph(graph: Graph): Work<Pick<ExportedGraph, 'symbols' | 'edges'>> {
  const symbols: ExportedGraph['symbols'] = [];
  for (const file of graph.files()) {
    for (const { symbol } of graph.withFields(graph.inFile(file))) symbols.push(symbol);
    yield;
  }
  const edges: GraphEdge[] = [];
  for (const file of graph.files()) {
    const inFile = [...containment(graph, file), ...stored(graph, file)];
    for (const call of callsIn(graph, file)) {
      const from = graph.node(call.sourceRow).symbol.id;
      for (const { symbol } of guessesFor(graph, call)) {
        inFile.push({ from, to: symbol.id, kind: 'calls', certainty: 'possible', line: call.line });
      }
      yield;
    }
    for (const access of accessesIn(graph, file)) {
      const { sourceRow, kind, line } = access;
      const from = graph.node(sourceRow).symbol.id;
      for (const { symbol } of fieldGuessesFor(graph, access)) {
        inFile.push({ from, to: symbol.id, kind, certainty: 'possible', line });
      }
      yield;
    }
    for (const edge of inFile.sort(byEdge)) edges.push(edge);
    yield;
  }
  return { symbols, edges };
}

function containment(graph: Graph, file: FileNode): GraphEdge[] {
  return graph.withFields(graph.inFile(file)).flatMap((node) => {
    const from = graph.parentOf(node)?.symbol.id;
    const { id: to, start_line: line } = node.symbol;
    return from === undefined ? [] : { from, to, kind: 'contains', certainty: 'confirmed', line };
  });
}

function stored(graph: Graph, file: FileNode): GraphEdge[] {
  const sql = 'SELECT source_id, target_id, kind, line, confirmed FROM edges WHERE file_id = ?';
  const rows = graph.rows<[number, number, EdgeKind, number, number]>(sql, file.row);
  return rows.map(([source, target, kind, line, confirmed]) => ({
    from: graph.node(source).symbol.id,
    to: graph.node(target).symbol.id,
    kind,
    certainty: confirmed ? 'confirmed' : 'possible',
    line,
  }));
}

function byEdge(a: GraphEdge, b: GraphEdge): number {
  return (
    a.line - b.line ||
    byText(a.from, b.from) ||
    byText(a.kind, b.kind) ||
    byText(a.certainty, b.certainty) ||
    byText(a.to, b.to)
  );
}
