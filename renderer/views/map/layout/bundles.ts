import { sum } from 'd3';
import type { Community } from '../../../../main/code';
import type { NamedCircle } from './circles';
import { clearRoute, type Route } from './routes';

/** All the links between two communities, as one. */
export interface Bundle {
  from: string;
  to: string;
  links: number;
  /** From 0 to 1: how much of their outside links the two have with each other. */
  affinity: number;
}

export interface RoutedBundle extends Bundle {
  route: Route;
}

const BUNDLES_EACH = 4;

/**
 * Each community's few closest bundles. Nearly every pair has some link, and drawing them all
 * would show nothing.
 */
export function bundlesOf(communities: readonly Community[]): Bundle[] {
  const totals = new Map(
    communities.map(({ id, links }) => [id, sum(links, (link) => link.incoming + link.outgoing)]),
  );
  const bundles = new Map<string, Bundle>();
  for (const { id: from, links: all } of communities) {
    const closest = all
      .filter(({ id }) => totals.has(id))
      .map(({ id: to, incoming, outgoing }) => {
        const links = incoming + outgoing;
        return {
          from,
          to,
          links,
          affinity: links / Math.sqrt(totals.get(from)! * totals.get(to)!),
        };
      })
      .sort((a, b) => b.affinity - a.affinity)
      .slice(0, BUNDLES_EACH);
    for (const bundle of closest) bundles.set([from, bundle.to].sort().join('\0'), bundle);
  }
  return [...bundles.values()];
}

/** A bundle that passed behind a third community would seem to end there, so it waits for hover. */
export function routed(bundles: readonly Bundle[], discs: readonly NamedCircle[]): RoutedBundle[] {
  const byKey = new Map(discs.map((disc) => [disc.key, disc]));
  return bundles.flatMap((bundle) => {
    const route = clearRoute(byKey.get(bundle.from)!, byKey.get(bundle.to)!, discs);
    return route ? [{ ...bundle, route }] : [];
  });
}
