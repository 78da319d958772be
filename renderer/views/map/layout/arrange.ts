import { least, packSiblings, range, sum } from 'd3';
import type { Community } from '../../../../main/code';
import { HUES } from '../../../components/appearance';
import { bundlesOf, routed, type RoutedBundle } from './bundles';
import { distance, place, positionsOf, reachOf, type NamedCircle } from './circles';
import { gather } from './gather';

export interface Disc extends NamedCircle {
  hue: number;
  /** Relative to its middle. */
  files: NamedCircle[];
}

export interface Arrangement {
  discs: Disc[];
  bundles: RoutedBundle[];
}

const FILE_GAP = 0.7;

/** Packs files into their communities, and draws linked communities together. The same input gives the same map. */
export function arrange(
  communities: readonly Community[],
  before: readonly Disc[] = [],
): Arrangement {
  const earlier = new Map(before.map((disc) => [disc.key, disc]));
  const discs = communities.map((community) => discOf(community, earlier.get(community.id)));
  const bundles = bundlesOf(communities);
  const gap = Math.sqrt(sum(discs, ({ r }) => r * r)) * 0.095;
  // The slack between the two gaps lets a community grow without moving anything.
  place(discs, positionsOf(before), gap / 2, () => gather(discs, bundles, gap));
  colour(discs);
  return { discs, bundles: routed(bundles, discs) };
}

function discOf({ id, files }: Community, before: Disc | undefined): Disc {
  const circles = files
    .map(({ file_path, symbols }) => ({ key: file_path, x: 0, y: 0, r: Math.sqrt(symbols + 1) }))
    .sort((a, b) => b.r - a.r);
  place(circles, positionsOf(before?.files ?? []), FILE_GAP / 3, () => {
    const spaced = packSiblings(circles.map(({ r }) => ({ r: r + FILE_GAP / 2 })));
    spaced.forEach(({ x, y }, index) => Object.assign(circles[index]!, { x, y }));
  });
  const r = reachOf(circles) * 1.04 + FILE_GAP * 2;
  return { key: id, x: 0, y: 0, r, hue: before?.hue ?? -1, files: circles };
}

/** A disc keeps its hue. One that has none takes the hue that is least in use around it. */
function colour(discs: Disc[]): void {
  for (const disc of discs.filter(({ hue }) => hue < 0)) {
    const crowding = (hue: number): number =>
      sum(discs, (other) => (other.hue === hue ? other.r / distance(disc, other) ** 2 : 0));
    disc.hue = least(range(HUES), crowding) ?? 0;
  }
}
