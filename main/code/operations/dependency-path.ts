import { z } from 'zod';
import { pageInput } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { depthInput } from '../graph/follow';
import { nameInput, requireSymbol } from '../graph/naming/lookup';
import { defineQuery, runQuery } from '../graph/reading/query';
import { DOUBT } from '../graph/reading/steps';
import type { DependencyPath, DependencyPaths } from '../graph/results';
import { addressOf, answerText, budgetFor, pageLines, shortId } from '../graph/text';
import { pageOfPaths, shortestRoutes, unguessedRoutes } from '../impact/dependency-paths';
import { unreadIn } from '../references/unread';

const USUAL_LIMIT = 5;
export const findDependencyPath = defineQuery({
  name: 'find_dependency_path',
  description:
    'Use to see how one symbol or file comes to depend on another: the shortest chains of ' +
    'calls, imports and type uses between them, each hop with its line.',
  effect: 'reads',
  input: {
    from: nameInput.describe('The symbol or file that depends.'),
    to: nameInput.describe('The one that it depends on.'),
    depth: depthInput.describe('The most hops to try.'),
    prefer: z
      .enum(['confirmed', 'shortest'])
      .default('confirmed')
      .describe('confirmed: a longer path without guesses beats a shorter one with them.'),
    ...pageInput(USUAL_LIMIT),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<DependencyPaths> =>
    runQuery(input, services, caller, (query) =>
      query.work(function* (graph) {
        const depth = query.depth(input.depth, Infinity);
        const from = requireSymbol(graph, input.from);
        const to = requireSymbol(graph, input.to);
        const ends = { from: from.symbol, to: to.symbol, depth, ...unreadIn(graph) };
        const shortest = yield* shortestRoutes(graph, from, to, depth, DOUBT.guess);
        if (shortest.length === 0) {
          const reverse = yield* shortestRoutes(graph, to, from, depth, DOUBT.guess);
          return { ...ends, results: [], total: 0, reverse_exists: reverse.length > 0 };
        }
        const surest =
          input.prefer === 'confirmed' ? yield* unguessedRoutes(graph, from, to, depth) : [];
        const isDetour = (surest[0]?.length ?? 0) > (shortest[0]?.length ?? 0);
        return {
          ...ends,
          ...pageOfPaths(surest.length > 0 ? surest : shortest, input),
          ...(isDetour && { shorter_possible: true }),
        };
      }),
    ),
  toText(paths, input) {
    const ends = `from ${addressOf(paths.from)} to ${addressOf(paths.to)}`;
    if (paths.total === 0) {
      const reverse = paths.reverse_exists ? ' One runs the other way: swap from and to.' : '';
      return answerText(paths, [`No path found ${ends} within depth ${paths.depth}.${reverse}`]);
    }
    return answerText(paths, [
      `${counted(paths.total, 'shortest path')} ${ends}:`,
      ...pageLines(paths.results.map(pathText), paths, input, budgetFor(input.limit, USUAL_LIMIT)),
      ...(paths.shorter_possible
        ? ['A shorter path is possible; prefer: "shortest" shows it.']
        : []),
    ]);
  },
});

function pathText({ symbols, hops }: DependencyPath): string {
  const steps = hops.map(({ to, kind, certainty, line, via }) => {
    const marks = [
      certainty === 'possible' && 'possible',
      via && `through ${via.replace('_', ' ')}`,
    ];
    const mark = marks.filter(Boolean).join(', ');
    return `  L${line} ${kind} ${shortId(to)}${mark && ` (${mark})`}`;
  });
  return [...symbols.slice(0, 1).map(addressOf), ...steps].join('\n');
}
