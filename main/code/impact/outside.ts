/** What reaches a change from outside its call graph: entry points, and callers over HTTP. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { clipped } from '../../platform/wording';
import { dependentsOf } from './reach';
import type { Graph, Node } from '../graph/reading/graph';
import { Query } from '../graph/reading/query';
import { certaintyOf } from '../graph/reading/walk';
import { addressOf, listLine } from '../graph/text';
import type { ApiEndpoint, ApiMatch, InService } from '../analysis/http/results';
import { topologyOf } from '../analysis/http/topology/topology';
import type { Certainty, CodeSymbol } from '../model';
import type { Analyses } from '../analysis/analyses/analyses';
import { processLine } from '../analysis/processes/process';
import { entriesReaching, type EntriesReaching } from '../analysis/processes/reaching';

/** A symbol that depends on the change through an HTTP call, mostly in another repository. */
export interface ServiceCaller extends CodeSymbol, InService {
  /** The route that is called. */
  method: string;
  path: string;
  confidence: number;
  line: number;
  /** 1 for the symbol that makes the call, 2 for its callers, and so on. */
  distance: number;
  /** That of the calls between it and the request. */
  certainty: Certainty;
}

/** Each list is cut to `limit`. */
export interface Outside extends Omit<EntriesReaching, 'isCut'> {
  processes_total: number;
  endpoints_total: number;
  service_callers: ServiceCaller[];
  service_callers_total: number;
  /** Present when the symbol is used so widely that these totals are only the least there are. */
  entry_points_partial?: true;
}

/** A chain of services that call each other is followed this far. */
const MAX_HOPS = 3;

/** With `depth` 1 only the symbols that make the requests are given. */
export async function outsideOf(
  query: Query,
  analyses: Analyses,
  { processes, endpoints, isCut }: EntriesReaching,
  { depth, limit }: { depth: number; limit: number },
): Promise<Outside> {
  const callers = await serviceCallersOf(query, analyses, endpoints, depth);
  return {
    processes: processes.slice(0, limit),
    processes_total: processes.length,
    endpoints: endpoints.slice(0, limit),
    endpoints_total: endpoints.length,
    service_callers: callers.slice(0, limit),
    service_callers_total: callers.length,
    ...(isCut && { entry_points_partial: true }),
  };
}

/** The lists share `budget` characters. */
export function outsideLines(outside: Outside, budget: number): string[] {
  const { processes, endpoints, service_callers: callers } = outside;
  const marked = (text: string, { certainty }: { certainty: Certainty }): string =>
    certainty === 'possible' ? `${text} (possible)` : text;
  const routes = endpoints.map((each) => marked(`${each.method} ${clipped(each.path, 120)}`, each));
  const others = processes.filter(({ kind }) => kind !== 'endpoint');
  const flows = others.map((each) => marked(processLine(each), each));
  const remote = callers.map((caller) => {
    const how = `${caller.distance > 1 ? 'reaches' : 'calls'} ${caller.method} ${clipped(caller.path, 120)}`;
    return `${caller.repo_id} ${addressOf(caller)} L${caller.line} (${how}, ${caller.confidence})`;
  });
  const flowsLeftOut =
    outside.processes_total - Math.max(processes.length, outside.endpoints_total);
  const least = outside.entry_points_partial ? ', at least' : '';
  return [
    ...listLine(`Endpoints${least}`, routes, budget / 4, outside.endpoints_total),
    ...listLine(`Flows${least}`, flows, budget / 4, flows.length + Math.max(0, flowsLeftOut)),
    ...listLine('Callers over HTTP', remote, budget / 2, outside.service_callers_total),
  ];
}

async function serviceCallersOf(
  query: Query,
  analyses: Analyses,
  endpoints: readonly ApiEndpoint[],
  depth: number,
): Promise<ServiceCaller[]> {
  if (endpoints.length === 0 || !query.read(anyRequestIsIndexed)) return [];
  const { matches, checkouts } = await topologyOf(query, analyses);
  const keyOf = (repo: string, { id }: CodeSymbol): string => `${repo} ${id}`;
  const callers = new Map<string, ServiceCaller>();
  /** Each endpoint that is affected, with the distance of what it calls over HTTP. */
  let affected = new Map(endpoints.map((each) => [keyOf(query.checkout.repoId, each), 0]));
  const followed = new Set<ApiMatch>();

  for (let hop = 0; hop < (depth > 1 ? MAX_HOPS : 1); hop++) {
    const next = new Map<string, number>();
    for (const match of matches) {
      const before = affected.get(keyOf(match.endpoint.repo_id, match.endpoint));
      if (before === undefined || followed.has(match)) continue;
      followed.add(match);
      const checkout = checkouts.find(({ repoId }) => repoId === match.call.repo_id);
      const remote = checkout && new Query(query.services, checkout, query.signal);
      const { symbols, routes } = await upstreamOf(remote, match, depth - 1);
      for (const symbol of symbols) {
        const key = keyOf(symbol.repo_id, symbol);
        const distance = symbol.distance + before;
        if (distance < (callers.get(key)?.distance ?? Infinity))
          callers.set(key, { ...symbol, distance });
      }
      for (const route of routes)
        next.set(keyOf(match.call.repo_id, route), before + 1 + route.distance);
    }
    affected = next;
  }
  return [...callers.values()].sort(
    (a, b) => a.distance - b.distance || b.confidence - a.confidence,
  );
}

/** The symbol that makes a request, what depends on it, and the endpoints that run it. */
async function upstreamOf(
  query: Query | undefined,
  { call, endpoint: { method, path }, confidence }: ApiMatch,
  depth: number,
): Promise<{ symbols: ServiceCaller[]; routes: EntriesReaching['endpoints'] }> {
  const { repo_id, service, line } = call;
  const link = { repo_id, service, method, path, confidence };
  const own: ServiceCaller = { ...call.caller, ...link, line, distance: 1, certainty: 'confirmed' };
  if (!query || depth === 0) return { symbols: [own], routes: [] };

  // Each walk is too short to pause by itself, but there may be thousands.
  await nextTurn();
  return query.work(function* (graph) {
    const node = graph.withId(own.id);
    const starts: Node[] = node ? [node] : [];
    const dependents = yield* dependentsOf(graph, { starts, depth, possible: 'likely' });
    const symbols = dependents.map(({ node, line, distance, doubt }) => {
      return {
        ...node.symbol,
        ...link,
        line,
        distance: distance + 1,
        certainty: certaintyOf(doubt),
      };
    });
    return {
      symbols: [own, ...symbols],
      routes: (yield* entriesReaching(graph, starts)).endpoints,
    };
  });
}

function anyRequestIsIndexed(graph: Graph): boolean {
  const sql = `SELECT 1 FROM http_sites
    WHERE checkout_id IN (SELECT id FROM checkouts) AND role = 'request' LIMIT 1`;
  return graph.column(sql).length > 0;
}
