import { pageInput, type PageInput } from '../../platform/registry/paging';
import type { Analyses } from '../analysis/analyses/analyses';
import { depthInput, possibleInput } from '../graph/follow';
import { requireSymbol } from '../graph/naming/lookup';
import type { Query } from '../graph/reading/query';
import type { GraphAnswer, Impact } from '../graph/results';
import { reachBeyond, type CrossServiceImpact } from './cross-service-impact';
import { reachOf, USUAL_DEPTH, type Change } from './reach';
import { USUAL_LIMIT } from './text';

/** The arguments that the impact of a symbol and of a diff share. */
export const reachInput = {
  depth: depthInput.describe(`Steps to follow. ${USUAL_DEPTH} by default.`),
  possible: possibleInput,
  ...pageInput(USUAL_LIMIT),
};

interface Question extends PageInput, Pick<Change, 'direction' | 'possible'> {
  symbol: string;
  file_path?: string;
  depth?: number;
}

export async function impactOf(
  query: Query,
  analyses: Analyses,
  input: Question,
): Promise<Omit<Impact, keyof GraphAnswer> & CrossServiceImpact> {
  await query.checkFreshness();
  const reach = await query.work(function* (graph) {
    const { direction, possible } = input;
    const depth = query.depth(input.depth, USUAL_DEPTH);
    const node = requireSymbol(graph, input.symbol, input.file_path);
    const change = {
      starts: graph.withFields(graph.subtreeOf(node)),
      named: [node],
      direction,
      depth,
      possible,
    };
    return { symbol: node.symbol, direction, ...(yield* reachOf(query, graph, change, input)) };
  });
  return reachBeyond(query, analyses, reach, input.limit);
}
