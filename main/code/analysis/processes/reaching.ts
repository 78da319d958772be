import type { Work } from '../../../platform/slices';
import type { Graph, Node } from '../../graph/reading/graph';
import { DOUBT } from '../../graph/reading/steps';
import { certaintyOf, walk, type Reached } from '../../graph/reading/walk';
import { describeEndpoint, type ApiEndpoint } from '../http/results';
import { endpointsAt } from '../http/routes';
import type { Certainty } from '../../model';
import { FLOW_DEPTH, processKindOf, stepsInto } from './flow-steps';
import { processAt, type Process } from './process';

/** How an entry point comes to run the symbol that was asked about. */
export interface Way {
  distance: number;
  certainty: Certainty;
}

export interface EntriesReaching {
  processes: (Process & Way)[];
  endpoints: (ApiEndpoint & Way)[];
  /** The walk stopped early, so there may be more of both. */
  isCut: boolean;
}

/** Keeps a question about a much used symbol as quick as any other. */
const MAX_VISITS = 600;

/** The flows and endpoints that run any of `starts`: declared ones first, then the nearest. */
export function* entriesReaching(
  graph: Graph,
  starts: readonly Node[],
  found: readonly Reached[] = [],
): Work<EntriesReaching> {
  let visitsLeft = MAX_VISITS + starts.length;
  const next = (node: Node) => (visitsLeft-- > 0 ? stepsInto(graph, node) : []);
  const above = yield* walk({ starts, found, depth: FLOW_DEPTH, next, maxDoubt: DOUBT.guess });
  const own = starts.map((node) => ({ node, distance: 0, doubt: DOUBT.none }));

  const entries: EntriesReaching = { processes: [], endpoints: [], isCut: visitsLeft < 0 };
  for (const [index, { node, distance, doubt }] of [...own, ...above].entries()) {
    // Telling whether a symbol has callers is as costly as visiting it.
    if (index > MAX_VISITS + starts.length && node.symbol.kind !== 'endpoint') continue;
    const kind = processKindOf(graph, node);
    const way = { distance, certainty: certaintyOf(doubt) };
    if (kind) entries.processes.push({ ...processAt(graph, node, kind), ...way });
    for (const endpoint of kind === 'endpoint' ? endpointsAt(graph, node) : []) {
      entries.endpoints.push({ ...describeEndpoint(endpoint), ...way });
    }
    yield;
  }
  entries.processes.sort((a, b) => Number(a.kind === 'api') - Number(b.kind === 'api'));
  return entries;
}
