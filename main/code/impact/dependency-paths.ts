import type { PageInput } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import { byPlace, type Graph, type Node } from '../graph/reading/graph';
import { ACCESS_EDGES, DOUBT, outgoing } from '../graph/reading/steps';
import { certaintyOf, neighbours, type Reached } from '../graph/reading/walk';
import type { DependencyPath, DependencyPaths, Hop } from '../graph/results';
import { usedBy } from './reach';

const MAX_PATHS_IN_PAGE = 10_000;

/** Every shortest way to one symbol. */
interface Routes {
  node: Node;
  /** In hops. */
  length: number;
  count: number;
  /** The last hop of each, with the routes that lead up to it. */
  arrivals: { hop: Reached; before: Routes }[];
}

export function* unguessedRoutes(
  graph: Graph,
  from: Node,
  to: Node,
  depth: number,
): Work<Routes[]> {
  const confirmed = yield* shortestRoutes(graph, from, to, depth, DOUBT.none);
  if (confirmed.length > 0) return confirmed;
  return yield* shortestRoutes(graph, from, to, depth, DOUBT.dispatch);
}

export function* shortestRoutes(
  graph: Graph,
  from: Node,
  to: Node,
  depth: number,
  maxDoubt: number,
): Work<Routes[]> {
  // A class or a file stands for all that it holds, unless that includes the other end.
  const [sources, targets] = [graph.subtreeOf(from), graph.withFields(graph.subtreeOf(to))];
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
  return neighbours(
    node,
    usedBy(graph, node).concat(outgoing(graph, node, ['imports', ...ACCESS_EDGES])),
  );
}

export function pageOfPaths(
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
