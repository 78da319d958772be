import { byText, groupBy } from '../../platform/collections';
import { pageOf, type PageInput } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import { requestersOf } from '../analysis/http/routes';
import { entriesReaching } from '../analysis/processes/reaching';
import { MAX_DOUBT, type Possible } from '../graph/follow';
import type { Graph, Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import {
  callersOf,
  DOUBT,
  incoming,
  outgoing,
  reachableFrom,
  sameNameCallersOf,
  SUBTYPE_EDGES,
  type Step,
} from '../graph/reading/steps';
import {
  byRelevance,
  countCertainties,
  relatedSymbol,
  walk,
  type Reached,
} from '../graph/reading/walk';
import type { Impact, Reach } from '../graph/results';
import { unreadIn } from '../references/unread';
import { testsFor } from '../test-selection/tests-to-run';
import type { Edge } from './cross-service-impact';
import { assessRisk } from './risk';
import { doubtsAboutMembers, unseenUses } from './unseen-uses';

export const USUAL_DEPTH = 3;

export interface Change {
  /** The symbols that change. */
  starts: readonly Node[];
  /** Those whose mentions the answer lists. The other starts are their members. */
  named: readonly Node[];
  direction: Impact['direction'];
  depth: number;
  possible: Possible;
  /** Uses of symbols that are gone, which no edge leads to any more. */
  broken?: readonly Reached[];
  /** What else the answer cannot vouch for. */
  blindSpots?: readonly string[];
}

/** What a change affects, and how risky that makes it. */
export function* reachOf(
  query: Query,
  graph: Graph,
  change: Change,
  page: PageInput,
): Work<Reach & { edge: Edge }> {
  const { starts, direction, depth, possible, broken = [], blindSpots = [] } = change;
  const upstream = direction === 'downstream' ? [] : yield* dependentsOf(graph, change);
  const downstream = direction === 'upstream' ? [] : yield* dependenciesOf(graph, change);
  const affected = once([...upstream, ...downstream].sort(byRelevance));

  const importers = new Set<Node>();
  let unresolved = 0;
  for (const start of direction === 'downstream' ? [] : starts) {
    for (const site of graph.incoming(start, ['imports'])) importers.add(site.node);
    unresolved += leftOutCalls(graph, start, possible);
    yield;
  }

  const files = new Set(affected.map(({ node }) => node.file));
  const importing = [...importers].map(({ file }) => file);
  for (const file of importing.sort((a, b) => byText(a.path, b.path))) files.add(file);
  const tests = yield* testsFor(query, graph, [...starts, ...broken.map(({ node }) => node)], {
    limit: page.limit,
    known: upstream,
    knownFiles: importing,
    confirmedOnly: possible === 'none',
  });
  const { results, total } = pageOf(affected, page);

  const entries = yield* entriesReaching(graph, direction === 'downstream' ? [] : starts, broken);
  const used = direction === 'upstream' ? [] : [...starts, ...downstream.map(({ node }) => node)];
  const requesters = used.filter(({ row }) => requestersOf(graph).has(row));

  const named = direction === 'downstream' ? [] : change.named;
  const { mentions, doubts } = yield* unseenUses(graph, named);
  const evidence = {
    starts,
    affected,
    direction,
    unresolved,
    broken: broken.length,
    tested: tests.tests_total > 0 || [...starts, ...importers].some(({ file }) => file.isTest),
    blindSpots: [...blindSpots, ...doubts],
  };
  if (named.length > 0 && assessRisk(evidence).level === 'low') {
    const members = starts.filter((start) => !named.includes(start));
    evidence.blindSpots = yield* doubtsAboutMembers(graph, members);
  }

  return {
    edge: { entries, requesters: new Set(requesters.map(({ symbol }) => symbol.id)) },
    results: results.map(relatedSymbol),
    total,
    ...countCertainties(affected),
    depth,
    by_distance: Array.from(
      groupBy(affected, ({ distance }) => distance),
      ([distance, group]) => ({ distance, ...countCertainties(group) }),
    ),
    files: [...files].map(({ path }) => path),
    ...tests,
    mentions,
    risk: assessRisk(evidence),
    ...unreadIn(graph),
  };
}

export function* dependentsOf(
  graph: Graph,
  { starts, depth, possible, broken = [] }: Omit<Change, 'direction' | 'named'>,
): Work<Reached[]> {
  return yield* walk({
    starts,
    depth,
    found: broken,
    maxDoubt: MAX_DOUBT[possible],
    next(node, arrival) {
      // Top-level code that calls the change is affected. All that imports that file is not.
      if (node.symbol.kind === 'module') return arrival ? [] : incoming(graph, node, ['imports']);
      const steps = usersOf(graph, node);
      if (arrival) return steps;
      const sameName = possible === 'all' ? sameNameCallersOf(graph, node) : [];
      return steps.concat(incoming(graph, node, ['overrides']), sameName);
    },
  });
}

function dependenciesOf(graph: Graph, { starts, depth, possible }: Change): Work<Reached[]> {
  const next = (node: Node): Step[] => usedBy(graph, node);
  return walk({ starts, depth, next, maxDoubt: MAX_DOUBT[possible] });
}

function usersOf(graph: Graph, node: Node): Step[] {
  const callers = callersOf(graph, node);
  if (node.symbol.kind === 'method') return callers;
  return callers.concat(incoming(graph, node, ['uses_type', ...SUBTYPE_EDGES]));
}

export function usedBy(graph: Graph, node: Node): Step[] {
  return reachableFrom(graph, node).concat(outgoing(graph, node, ['uses_type', ...SUBTYPE_EDGES]));
}

function leftOutCalls(graph: Graph, node: Node, possible: Possible): number {
  if (possible === 'all') return 0;
  const guesses = possible === 'none' ? callersOf(graph, node) : [];
  const guessed = guesses.filter(({ doubt }) => doubt >= DOUBT.guess);
  return sameNameCallersOf(graph, node).length + guessed.length;
}

/** A symbol in a cycle lies both upstream and downstream. */
function once(all: readonly Reached[]): Reached[] {
  const seen = new Set<Node>();
  return all.filter(({ node }) => !seen.has(node) && seen.add(node));
}
