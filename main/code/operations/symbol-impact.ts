import { z } from 'zod';
import { pageInput, type PageInput } from '../../platform/registry/paging';
import { defineAnalysisQuery, type Analyses } from '../analysis/analyses/analyses';
import { requireSymbol, symbolInput } from '../graph/naming/lookup';
import { runQuery, type Query } from '../graph/reading/query';
import { depthInput, possibleInput } from './relationships';
import type { GraphAnswer, Impact } from '../graph/results';
import { answerText, symbolLine } from '../graph/text';
import { reachBeyond, type Beyond } from '../graph/impact/cross-service-impact';
import { reachOf, USUAL_DEPTH, type Change } from '../graph/impact/reach';
import { reachLines, USUAL_LIMIT } from '../graph/impact/text';

/** The arguments that the impact of a symbol and of a diff share. */
export const reachInput = {
  depth: depthInput.describe(`Steps to follow. ${USUAL_DEPTH} by default.`),
  possible: possibleInput,
  ...pageInput(USUAL_LIMIT),
};

export const getImpact = defineAnalysisQuery({
  name: 'get_impact',
  description:
    'Use before you change a symbol: what depends on it, by distance, with the files, endpoints, ' +
    'other services, tests to run and a risk level.',
  audience: 'core',
  effect: 'reads',
  input: {
    ...symbolInput,
    direction: z
      .enum(['upstream', 'downstream', 'both'])
      .default('upstream')
      .describe('upstream: what depends on it. downstream: what it depends on.'),
    ...reachInput,
  },
  run: (input, services, caller): Promise<Impact & Beyond> =>
    runQuery(input, services, caller, (query) => impactOf(query, services.analyses, input)),
  toText: (impact, input) =>
    answerText(impact, [
      `Impact (${impact.direction}) of ${symbolLine(impact.symbol)}`,
      ...reachLines(impact, input),
    ]),
});

interface Question extends PageInput, Pick<Change, 'direction' | 'possible'> {
  symbol: string;
  file_path?: string;
  depth?: number;
}

export async function impactOf(
  query: Query,
  analyses: Analyses,
  input: Question,
): Promise<Omit<Impact, keyof GraphAnswer> & Beyond> {
  const reach = await query.work(function* (graph) {
    const { direction, possible } = input;
    const depth = query.depth(input.depth, USUAL_DEPTH);
    const node = requireSymbol(graph, input.symbol, input.file_path);
    const change = { starts: graph.subtreeOf(node), direction, depth, possible };
    return { symbol: node.symbol, direction, ...(yield* reachOf(graph, change, input)) };
  });
  return reachBeyond(query, analyses, reach, input.limit);
}
