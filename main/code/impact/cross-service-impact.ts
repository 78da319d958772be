import type { Analyses } from '../analysis/analyses/analyses';
import { outsideOf, type Outside } from './outside';
import type { EntriesReaching } from '../analysis/processes/reaching';
import type { ApiMatch } from '../analysis/http/results';
import { topologyOf } from '../analysis/http/topology/topology';
import type { Query } from '../graph/reading/query';
import type { Reach } from '../graph/results';
import { withServiceCallers } from './risk';

/** Where a change meets the edge of its repository's call graph. */
export interface Edge {
  entries: EntriesReaching;
  /** The ids of the symbols downstream that make HTTP requests. */
  requesters: Set<string>;
}

export interface CrossServiceImpact extends Outside {
  /** Downstream: the requests that it makes, with the endpoints that answer them. */
  service_callees: ApiMatch[];
  service_callees_total: number;
}

/** Carries a reach on through entry points and HTTP calls, into other repositories. */
export async function reachBeyond<Local extends Reach>(
  query: Query,
  analyses: Analyses,
  { edge, ...reach }: Local & { edge: Edge },
  limit: number,
): Promise<Omit<Local & { edge: Edge }, 'edge'> & CrossServiceImpact> {
  const { depth, risk } = reach as Reach;
  const outside = await outsideOf(query, analyses, edge.entries, { depth, limit });
  const matches = edge.requesters.size > 0 ? (await topologyOf(query, analyses)).matches : [];
  const callees = matches.filter(({ call }) => {
    return call.repo_id === query.checkout.repoId && edge.requesters.has(call.caller.id);
  });
  return {
    ...reach,
    ...outside,
    service_callees: callees.slice(0, limit),
    service_callees_total: callees.length,
    risk: withServiceCallers(risk, outside.service_callers),
  };
}
