import { byText, groupBy } from '../../../../platform/collections';
import { CairnError } from '../../../../platform/errors';
import type { Work } from '../../../../platform/slices';
import type { Analyses } from '../../analyses/analyses';
import type { Checkout } from '../../../checkout';
import type { Query } from '../../../graph/reading/query';
import type { ApiMatch, Service, ServiceLink, UnmatchedCall } from '../results';
import { Matcher } from './matcher';
import { httpSurface, type Surface } from './surface';

export interface Topology {
  services: Service[];
  matches: ApiMatch[];
  unmatched: UnmatchedCall[];
}

/** The last topology, which holds for as long as the surfaces that it was made from. */
const kept = new WeakMap<Analyses, { surfaces: Surface[]; topology: Topology }>();

/** Matches the calls of every indexed repository. The query's own worktree stands for its own. */
export async function topologyOf(
  query: Query,
  analyses: Analyses,
): Promise<Topology & { checkouts: Checkout[]; isPartial: boolean }> {
  const ids = query.services.checkouts.repositoryIds();
  const opened = await Promise.all(ids.map((id) => checkoutOf(query, id)));
  const checkouts = opened.filter((checkout) => checkout !== undefined);
  const surfaces = await Promise.all(
    checkouts.map((checkout) => analyses.current(checkout, httpSurface)),
  );

  const last = kept.get(analyses);
  const isCurrent =
    last?.surfaces.length === surfaces.length &&
    surfaces.every((surface, index) => surface === last.surfaces[index]);
  const topology = isCurrent ? last.topology : await query.work(() => matchAll(surfaces));
  kept.set(analyses, { surfaces, topology });
  return { ...topology, checkouts, isPartial: opened.some((checkout) => !checkout?.complete) };
}

export function linksOf(matches: readonly ApiMatch[]): ServiceLink[] {
  const links = [...groupBy(matches, ({ call }) => call.service)].flatMap(([from, sent]) =>
    Array.from(
      groupBy(sent, ({ endpoint }) => endpoint.service),
      ([to, own]) => ({
        from,
        to,
        calls: own.length,
        confidence: meanConfidence(own),
      }),
    ),
  );
  return links.sort((a, b) => b.calls - a.calls || byText(a.from, b.from) || byText(a.to, b.to));
}

function meanConfidence(matches: readonly ApiMatch[]): number {
  const sum = matches.reduce((total, { confidence }) => total + confidence, 0);
  return Math.round((100 * sum) / matches.length) / 100;
}

/** Undefined for a repository whose folder is gone, which must not fail the others. */
async function checkoutOf(query: Query, repo_id: string): Promise<Checkout | undefined> {
  if (repo_id === query.checkout.repoId) return query.checkout;
  try {
    return await query.services.checkouts.open({ repo_id }, { transport: 'internal' });
  } catch (error) {
    if (error instanceof CairnError) return undefined;
    throw error;
  }
}

function* matchAll(surfaces: readonly Surface[]): Work<Topology> {
  const services = surfaces.flatMap((surface) => surface.services);
  const endpoints = surfaces.flatMap((surface) => surface.endpoints);
  const matcher = new Matcher(services, endpoints);
  const topology: Topology = { services, matches: [], unmatched: [] };
  for (const call of surfaces.flatMap((surface) => surface.calls)) {
    const found = matcher.match(call);
    if (typeof found === 'string') topology.unmatched.push({ ...call, reason: found });
    else topology.matches.push(...found);
    yield;
  }
  return topology;
}
