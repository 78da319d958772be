import { finished } from '../../platform/slices';
import type { Analyses } from '../analysis/analyses/analyses';
import type { ApiCall, ServiceEndpoint } from '../analysis/http/results';
import { endpointsOf, formerEndpointsOf } from '../analysis/http/routes';
import { Matcher } from '../analysis/http/topology/matcher';
import { topologyOf } from '../analysis/http/topology/topology';
import type { Breaks, BrokenUse, Finding } from '../breaks/broken-use';
import type { Query } from '../graph/reading/query';

/** Below this, the match with the old endpoint was itself a guess. */
export const LEAST_CONFIDENCE = 0.7;

/** The repository's requests that an endpoint answered, and that none answers now. */
export async function lostRoutes(
  query: Query,
  analyses: Analyses,
  formerSites: Breaks['formerSites'],
): Promise<Finding[]> {
  const repo_id = query.checkout.repoId;
  const gone = query.read((graph) => {
    const served = new Set(finished(endpointsOf(graph)).map(routeOf));
    return formerEndpointsOf(graph, new Map(formerSites)).filter(
      (each) => !served.has(routeOf(each)),
    );
  });
  if (gone.length === 0) return [];

  const { services, unmatched } = await topologyOf(query, analyses);
  const own = services.filter((each) => each.repo_id === repo_id);
  const endpoints = gone.map((endpoint): ServiceEndpoint => {
    const { file_path, line, method, path } = endpoint;
    const name = routeOf(endpoint);
    const place = { file_path, start_line: line, end_line: line, signature: name };
    const symbol = { id: name, name, qualified_name: name, kind: 'endpoint', ...place } as const;
    const service = own.findLast(({ folder }) => file_path.startsWith(folder))?.id ?? repo_id;
    return { ...symbol, method, path, line, framework: '', handler: symbol, repo_id, service };
  });
  const matcher = new Matcher(services, endpoints);
  return unmatched.flatMap((call): Finding[] => {
    const [match] = call.repo_id === repo_id ? [matcher.match(call)].flat() : [];
    if (typeof match !== 'object' || match.confidence < LEAST_CONFIDENCE) return [];
    return [{ ...lostRoute(call, match.endpoint.id), causes: formerSites.map(([path]) => path) }];
  });
}

export function lostRoute({ file_path, line, caller }: ApiCall, target: string): BrokenUse {
  const message = `no endpoint serves ${target} any more`;
  const place = { file_path, line, symbol_id: caller.id };
  // Something that Cairn cannot read, such as a proxy, may still answer.
  return { ...place, target, cause: 'route', certainty: 'possible', now: null, message };
}

export function routeOf({ method, path }: { method: string; path: string }): string {
  return `${method} ${path}`;
}
