import { z } from 'zod';
import { pageInput, type PageInput } from '../../platform/registry/paging';
import { counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { usedBy } from '../graph/impact/reach';
import { nameInput, requireSymbol } from '../graph/naming/lookup';
import { byPlace, type Graph, type Node } from '../graph/reading/graph';
import { defineQuery, runQuery, type Work } from '../graph/reading/query';
import { DOUBT, outgoing } from '../graph/reading/steps';
import { certaintyOf, neighbours, type Reached } from '../graph/reading/walk';
import { depthInput } from './relationships';
import type { DependencyPath, DependencyPaths, Hop } from '../graph/results';
import { addressOf, answerText, budgetFor, pageLines, shortId } from '../graph/text';

const USUAL_LIMIT = 5;
const MAX_PATHS_IN_PAGE = 10_000;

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
        const ends = { from: from.symbol, to: to.symbol, depth };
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

/** Every shortest way to one symbol. */
interface Routes {
  node: Node;
  /** In hops. */
  length: number;
  count: number;
  /** The last hop of each, with the routes that lead up to it. */
  arrivals: { hop: Reached; before: Routes }[];
}

function* unguessedRoutes(graph: Graph, from: Node, to: Node, depth: number): Work<Routes[]> {
  const confirmed = yield* shortestRoutes(graph, from, to, depth, DOUBT.none);
  if (confirmed.length > 0) return confirmed;
  return yield* shortestRoutes(graph, from, to, depth, DOUBT.dispatch);
}

function* shortestRoutes(
  graph: Graph,
  from: Node,
  to: Node,
  depth: number,
  maxDoubt: number,
): Work<Routes[]> {
  // A class or a file stands for all that it holds, unless that includes the other end.
  const [sources, targets] = [graph.subtreeOf(from), graph.subtreeOf(to)];
  const isNested = sources.includes(to) || targets.includes(from);
  const [starts, goals] = isNested ? [[from], [to]] : [sources, targets];
  const seen = new Set(starts);
  let level = new Map<Node, Routes>(
    starts.map((node) => [node, { node, length: 0, count: 1, arrivals: [] }]),
  );
  for (let distance = 0; level.size > 0; distance++) {
    const arrived = goals.flatMap((goal) => level.get(goal) ?? []);
    if (arrived.length > 0 || distance === depth) return arrived;

    const next = new Map<Node, Routes>();
    for (const before of [...level.values()].sort((a, b) => byPlace(a.node, b.node))) {
      for (const hop of graph.memo(hopsFrom, before.node)) {
        if (hop.doubt > maxDoubt || seen.has(hop.node)) continue;
        const routes = next.get(hop.node) ?? {
          node: hop.node,
          length: distance + 1,
          count: 0,
          arrivals: [],
        };
        next.set(hop.node, routes);
        routes.count = Math.min(routes.count + before.count, Number.MAX_SAFE_INTEGER);
        routes.arrivals.push({ hop, before });
      }
      yield;
    }
    for (const node of next.keys()) seen.add(node);
    level = next;
  }
  return [];
}

function hopsFrom(graph: Graph, node: Node): Reached[] {
  return neighbours(node, usedBy(graph, node).concat(outgoing(graph, node, ['imports'])));
}

function pageOfPaths(
  found: Routes[],
  { limit, offset }: PageInput,
): Pick<DependencyPaths, 'results' | 'total'> {
  const total = found.reduce((sum, { count }) => sum + count, 0);
  const length = Math.max(0, Math.min(limit, MAX_PATHS_IN_PAGE, total - offset));
  return { results: Array.from({ length }, (_, index) => pathAt(found, offset + index)), total };
}

/** Paths can be far too many to list, so each is worked out from its number. */
function pathAt(found: Routes[], position: number): DependencyPath {
  const pick = <Choice>(choices: Choice[], countOf: (choice: Choice) => number) =>
    choices.find((choice) => {
      if (position < countOf(choice)) return true;
      position -= countOf(choice);
      return false;
    });

  const nodes: Node[] = [];
  const hops: Reached[] = [];
  for (let routes = pick(found, ({ count }) => count); routes;) {
    nodes.unshift(routes.node);
    const arrival = pick(routes.arrivals, ({ before }) => before.count);
    if (arrival) hops.unshift(arrival.hop);
    routes = arrival?.before;
  }
  return {
    symbols: nodes.map(({ symbol }) => symbol),
    hops: hops.map(hopOf),
    certainty: certaintyOf(Math.max(DOUBT.none, ...hops.map(({ doubt }) => doubt))),
  };
}

function hopOf({ from, node, edge, doubt, line, via }: Reached): Hop {
  return {
    from: from.symbol.id,
    to: node.symbol.id,
    kind: edge,
    certainty: certaintyOf(doubt),
    file_path: from.file.path,
    line,
    ...(via && { via }),
  };
}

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
