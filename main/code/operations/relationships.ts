import { z } from 'zod';
import { pageInput, pageOf } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import type { EdgeKind } from '../model';
import { requireSymbol, symbolInput } from '../graph/naming/lookup';
import type { Graph, Node } from '../graph/reading/graph';
import { callsFrom, guessesFor } from '../graph/reading/possible-calls';
import { defineQuery, runQuery, type Work } from '../graph/reading/query';
import { constructorsOf, DOUBT, sameNameCallersOf } from '../graph/reading/steps';
import { countCertainties, relatedSymbol, walk, type Reached } from '../graph/reading/walk';
import { RELATIONS, type Relation, type RelationName } from '../graph/relations';
import type { Relationships } from '../graph/results';
import {
  answerText,
  budgetFor,
  countsText,
  linesByDistance,
  pageLines,
  relatedLine,
  sameNameText,
  symbolLine,
} from '../graph/text';

const USUAL_LIMIT = 50;
const USUAL_EDGES: Partial<Record<RelationName, EdgeKind>> = {
  imports: 'imports',
  importers: 'imports',
  type_usages: 'uses_type',
};

export const depthInput = z.int().min(1).optional();

export const possibleInput = z
  .enum(['likely', 'all', 'none'])
  .default('likely')
  .describe('Which calls with an unknown target to count. all: every call of that name.');
export type Possible = z.output<typeof possibleInput>;

export const MAX_DOUBT: Record<Possible, number> = {
  none: DOUBT.dispatch,
  likely: DOUBT.guess,
  all: DOUBT.sameName,
};

export const analyzeRelationships = defineQuery({
  name: 'analyze_relationships',
  description:
    "Use to list a symbol's callers, callees, supertypes and subtypes, overrides, imports, " +
    'importers or uses as a type, with lines. Guesses are marked possible.',
  audience: 'core',
  effect: 'reads',
  input: {
    ...symbolInput,
    relation: z.enum(Object.keys(RELATIONS) as RelationName[]),
    depth: depthInput.describe('Steps to follow. 1 by default.'),
    possible: possibleInput,
    ...pageInput(USUAL_LIMIT),
  },
  run: (input, services, caller): Promise<Relationships> =>
    runQuery(input, services, caller, (query) =>
      query.work(function* (graph) {
        const { relation, possible } = input;
        const depth = query.depth(input.depth, 1);
        const node = requireSymbol(graph, input.symbol, input.file_path);
        const { all, unresolved } = yield* follow(graph, node, relation, depth, possible);
        const page = pageOf(all, input);
        return {
          symbol: node.symbol,
          relation,
          results: page.results.map(relatedSymbol),
          total: page.total,
          ...countCertainties(all),
          unresolved_calls: unresolved,
        };
      }),
    ),
  toText(answer, input) {
    const { symbol, relation, results } = answer;
    const usual = USUAL_EDGES[input.relation];
    const lines =
      (input.depth ?? 1) > 1
        ? linesByDistance(results, usual)
        : results.map((related) => relatedLine(related, usual));
    return answerText(answer, [
      `${relation} of ${symbolLine(symbol)}: ${countsText(answer)}`,
      ...pageLines(lines, answer, input, budgetFor(input.limit, USUAL_LIMIT)),
      ...unresolvedLines(answer),
    ]);
  },
});

export interface Followed {
  all: Reached[];
  /** How many unresolved calls bear on the answer and are not in it. */
  unresolved: number;
}

export function* follow(
  graph: Graph,
  start: Node,
  relation: RelationName,
  depth = 1,
  possible: Possible = 'likely',
): Work<Followed> {
  const stepsOf: Relation = RELATIONS[relation];
  const sameName = relation === 'callers' ? sameNameCallersOf(graph, start) : [];
  const likely = stepsOf(graph, start);
  // With nothing better to show, calls that merely share the name are the best lead there is.
  const widened = possible === 'likely' && likely.length === 0 ? 'all' : possible;
  const maxDoubt = MAX_DOUBT[widened];
  const first = likely.concat(sameName);

  const all = yield* walk({
    starts: [start],
    depth,
    next: (node, arrival) => (node === start ? first : stepsOf(graph, node, arrival)),
    maxDoubt,
    listStarts: relation === 'callers' || relation === 'callees',
  });
  const leftOut = first.filter((step) => step.doubt > maxDoubt).length;
  return { all, unresolved: relation === 'callees' ? unmatchedCalls(graph, start) : leftOut };
}

function unmatchedCalls(graph: Graph, node: Node): number {
  return [node, ...constructorsOf(graph, node)]
    .flatMap((each) => callsFrom(graph, each))
    .filter((call) => guessesFor(graph, call).length === 0).length;
}

function unresolvedLines({ relation, unresolved_calls: count }: Relationships): string[] {
  if (count === 0) return [];
  if (relation === 'callers') return [`${sameNameText(count)}; possible: "all" lists them.`];
  return [`${counted(count, 'other call')} matched nothing in the repository.`];
}
