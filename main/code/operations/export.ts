import { z } from 'zod';
import { pageInput } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { graphmlOf } from '../graph/graphml';
import { defineQuery, runQuery } from '../graph/reading/query';
import type { ExportedGraph, GraphEdge } from '../graph/results';
import {
  ANSWER_CHARACTERS,
  answerText,
  budgetFor,
  pageLines,
  shortId,
  symbolLine,
} from '../graph/text';
import { wholeGraph } from '../graph/whole-graph';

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

function edgeLine({ from, to, kind, certainty, line }: GraphEdge): string {
  const mark = certainty === 'possible' ? ' (possible)' : '';
  return `${shortId(from)} L${line} ${kind} ${shortId(to)}${mark}`;
}
