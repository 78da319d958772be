import { z } from 'zod';
import { byText } from '../../platform/collections';
import { pageInput } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import type { EdgeKind } from '../model';
import { graphmlOf } from '../graph/graphml';
import type { FileNode, Graph } from '../graph/reading/graph';
import { callsIn, guessesFor } from '../graph/reading/possible-calls';
import { defineQuery, runQuery, type Work } from '../graph/reading/query';
import type { ExportedGraph, GraphEdge } from '../graph/results';
import {
  ANSWER_CHARACTERS,
  answerText,
  budgetFor,
  pageLines,
  shortId,
  symbolLine,
} from '../graph/text';

const USUAL_LIMIT = 200;

export const exportGraph = defineQuery({
  name: 'export_graph',
  description:
    'Use to hand the graph to another program: every symbol and edge, as JSON or GraphML. It ' +
    'is whole over HTTP; as text it comes in pages, which limit and offset choose.',
  effect: 'reads',
  input: {
    format: z.enum(['json', 'graphml']).default('json'),
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<ExportedGraph> =>
    runQuery(input, services, caller, (query) =>
      query.work(function* (graph) {
        const whole = yield* wholeGraph(graph);
        return input.format === 'json' ? whole : { ...whole, graphml: yield* graphmlOf(whole) };
      }),
    ),
  toText(exported, input) {
    const { symbols, edges, graphml } = exported;
    if (graphml && graphml.length <= ANSWER_CHARACTERS) return answerText(exported, [graphml]);

    const end = input.offset + input.limit;
    const firstEdge = Math.max(0, input.offset - symbols.length);
    const lines = [
      ...symbols.slice(input.offset, end).map(symbolLine),
      ...edges.slice(firstEdge, Math.max(0, end - symbols.length)).map(edgeLine),
    ];
    const total = symbols.length + edges.length;
    return answerText(exported, [
      `${counted(symbols.length, 'symbol')}, then ${counted(edges.length, 'edge')}. ` +
        `The whole ${input.format} comes from POST /v1/export_graph.`,
      ...pageLines(lines, { total }, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});

/** In an order that depends only on the files, so that two exports can be compared. */
function* wholeGraph(graph: Graph): Work<Pick<ExportedGraph, 'symbols' | 'edges'>> {
  const symbols: ExportedGraph['symbols'] = [];
  for (const file of graph.files()) {
    for (const { symbol } of graph.inFile(file)) symbols.push(symbol);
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
    for (const edge of inFile.sort(byEdge)) edges.push(edge);
    yield;
  }
  return { symbols, edges };
}

function containment(graph: Graph, file: FileNode): GraphEdge[] {
  return graph.inFile(file).flatMap((node) => {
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

function edgeLine({ from, to, kind, certainty, line }: GraphEdge): string {
  const mark = certainty === 'possible' ? ' (possible)' : '';
  return `${shortId(from)} L${line} ${kind} ${shortId(to)}${mark}`;
}
