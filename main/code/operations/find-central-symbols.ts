import { z } from 'zod';
import { pageInput, type Page } from '../../platform/registry/paging';
import { checkoutInput } from '../checkout';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { answerText, budgetFor, pageLines, symbolLine } from '../graph/text';
import type { CodeSymbol } from '../model';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { ranking } from '../analysis/centrality/centrality';
import type { Measure } from '../analysis/centrality/measures';

export interface CentralSymbols extends GraphAnswer, Page<CodeSymbol & { score: number }> {
  method: Measure;
}

const USUAL_LIMIT = 20;

export const findCentralSymbols = defineAnalysisQuery({
  name: 'find_central_symbols',
  description:
    'Use to learn which symbols matter most: those that the code rests on (pagerank), that have ' +
    'the most links (degree), or that bridge its parts (betweenness).',
  effect: 'reads',
  input: {
    ...checkoutInput,
    method: z.enum(['pagerank', 'degree', 'betweenness']).default('pagerank'),
    include_tests: z.boolean().default(false),
    ...pageInput(USUAL_LIMIT),
  },
  run: (input, services, caller): Promise<CentralSymbols> =>
    runQuery(input, services, caller, async (query) => {
      const { method, include_tests, limit, offset } = input;
      const options = { measure: method, includeTests: include_tests };
      const { rows, scores } = await services.analyses.current(query.checkout, ranking, options);
      const results = query.read((graph) =>
        [...rows.subarray(offset, offset + limit)].flatMap((row, place) => {
          const score = Number(scores[offset + place]?.toPrecision(4));
          // A save since the analysis may have removed it.
          return graph.nodesWhere('id = ?', row).map(({ symbol }) => ({ ...symbol, score }));
        }),
      );
      return { method, results, total: rows.length };
    }),
  toText(answer, input) {
    const lines = answer.results.map((symbol) => `${symbolLine(symbol)} (${symbol.score})`);
    return answerText(answer, [
      answer.total === 0 ? 'There are no symbols to rank.' : `By ${answer.method}:`,
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});
