import { pageInput, type PageInput } from '../../platform/operations/paging';
import { counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { usedBy } from './impact/reach';
import { nameInput, requireSymbol } from './naming/lookup';
import { byPlace, type Graph, type Node } from './reading/graph';
import { defineQuery, runQuery, type Work } from './reading/query';
import { DOUBT, outgoing } from './reading/steps';
import { certaintyOf, neighbours, type Reached } from './reading/walk';
import { depthInput } from './relationships';
import type { DependencyPath, DependencyPaths, Hop } from './results';
import { addressOf, answerText, budgetFor, pageLines, shortId } from './text';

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
        const found = yield* surestRoutes(graph, from, to, depth);
        if (found) return { ...ends, ...pageOfPaths(found, input) };
        const reverse = yield* surestRoutes(graph, to, from, depth);
        return { ...ends, results: [], total: 0, reverse_exists: reverse !== undefined };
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
    ]);
  },
});

/** Every shortest way to one symbol. */
interface Routes {
  node: Node;
  count: number;
  /** The last hop of each, with the routes that lead up to it. */
  arrivals: { hop: Reached; before: Routes }[];
}

/** A longer path of facts is worth more than a shorter one with a guess in it. */
function* surestRoutes(graph: Graph, from: Node, to: Node, depth: number): Work<Routes[] | void> {
  const [sources, targets] = [graph.subtreeOf(from), graph.subtreeOf(to)];
  const nested = sources.includes(to) || targets.includes(from);
  const ends = nested ? { starts: [from], goals: [to] } : { starts: sources, goals: targets };
  for (const maxDoubt of [DOUBT.none, DOUBT.dispatch, DOUBT.guess]) {
    const routes = yield* shortestRoutes(graph, ends, depth, maxDoubt);
    if (routes.length > 0) return routes;
  }
}

function* shortestRoutes(
  graph: Graph,
  { starts, goals }: { starts: Node[]; goals: Node[] },
  depth: number,
  maxDoubt: number,
): Work<Routes[]> {
  const seen = new Set(starts);
  let level = new Map(starts.map((node) => [node, { node, count: 1, arrivals: [] } as Routes]));
  for (let distance = 0; level.size > 0; distance++) {
    const arrived = goals.flatMap((goal) => level.get(goal) ?? []);
    if (arrived.length > 0 || distance === depth) return arrived;

    const next = new Map<Node, Routes>();
    for (const before of [...level.values()].sort((a, b) => byPlace(a.node, b.node))) {
      for (const hop of graph.memo(hopsFrom, before.node)) {
        if (hop.doubt > maxDoubt || seen.has(hop.node)) continue;
        const routes = next.get(hop.node) ?? { node: hop.node, count: 0, arrivals: [] };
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
  const length = Math.max(0, Math.min(limit, total - offset));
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
