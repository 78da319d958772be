import { nothingIfRefused } from '../../platform/errors';
import { linesOf } from '../../platform/merge';
import { finished } from '../../platform/slices';
import type { Analyses } from '../analysis/analyses/analyses';
import { endpointsOf, outboundCallsOf } from '../analysis/http/routes';
import { topologyOf } from '../analysis/http/topology/topology';
import type { BrokenUse } from '../breaks/broken-use';
import { runQuery, type Query } from '../graph/reading/query';
import { LEAST_CONFIDENCE, lostRoute, routeOf } from '../impact/lost-routes';
import type { Changes } from './changes';

interface Worktree {
  root: string;
  changes: Changes;
}

/** The requests that one worktree has written, to endpoints that the other has taken away. */
export async function routesLostTo(
  query: Query,
  analyses: Analyses,
  own: Worktree,
  other: Worktree,
): Promise<BrokenUse[]> {
  const { services, signal } = query;
  const ask = <Result>({ root }: Worktree, look: (query: Query) => Result | Promise<Result>) =>
    runQuery({ repo_id: root }, services, { transport: 'internal', signal }, async (there) => ({
      found: there.checkout.complete ? await look(there) : undefined,
    })).then(({ found }) => found, nothingIfRefused);
  const isWritten = (path: string, line: number): boolean => {
    const { before = '', after } = own.changes.get(path) ?? {};
    return after !== undefined && !linesOf(before).includes(linesOf(after)[line - 1] ?? '');
  };

  const matches = await ask(own, async (there) => {
    const calls = await there.work(outboundCallsOf);
    if (!calls.some(({ caller, line }) => isWritten(caller.file.path, line))) return [];
    return (await topologyOf(there, analyses)).matches.filter(
      ({ call, endpoint, confidence }) =>
        confidence >= LEAST_CONFIDENCE &&
        [call, endpoint].every(({ repo_id }) => repo_id === there.checkout.repoId) &&
        isWritten(call.file_path, call.line) &&
        !isWritten(endpoint.file_path, endpoint.line) &&
        other.changes.get(endpoint.file_path)?.threat?.isUnchecked === false,
    );
  });
  if (!matches?.length) return [];
  const served = await ask(other, (there) =>
    there.read((graph) => new Set(finished(endpointsOf(graph)).map(routeOf))),
  );
  return matches
    .filter(({ endpoint }) => served?.has(routeOf(endpoint)) === false)
    .map(({ call, endpoint }) => lostRoute(call, routeOf(endpoint)));
}
