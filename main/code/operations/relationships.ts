import { z } from 'zod';
import { pageInput, pageOf } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { depthInput, follow, possibleInput } from '../graph/follow';
import { requireSymbol, symbolInput } from '../graph/naming/lookup';
import { defineQuery, runQuery } from '../graph/reading/query';
import { countCertainties, relatedSymbol } from '../graph/reading/walk';
import { RELATIONS, type RelationName } from '../graph/relations';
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
import type { EdgeKind } from '../model';
import { mentionLines, mentionsIn } from '../references/mentions';
import { unreadIn } from '../references/unread';

const USUAL_LIMIT = 50;
const USUAL_EDGES: Partial<Record<RelationName, EdgeKind>> = {
  imports: 'imports',
  importers: 'imports',
  type_usages: 'uses_type',
};

export const analyzeRelationships = defineQuery({
  name: 'analyze_relationships',
  description:
    "Use to list a symbol's callers, callees, supertypes and subtypes, overrides, imports, " +
    'importers or uses as a type, with lines. Guesses are marked possible.',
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
          ...(relation === 'callers' && (yield* mentionsIn(graph, node))),
          ...unreadIn(graph),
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
      ...mentionLines(answer),
    ]);
  },
});

function unresolvedLines({ relation, unresolved_calls: count }: Relationships): string[] {
  if (count === 0) return [];
  if (relation === 'callers') return [`${sameNameText(count)}; possible: "all" lists them.`];
  return [`${counted(count, 'other call')} matched nothing in the repository.`];
}
