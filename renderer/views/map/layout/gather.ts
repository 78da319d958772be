import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  least,
  randomLcg,
  range,
  sum,
} from 'd3';
import type { Bundle } from './bundles';
import { centre, distance, separate, type NamedCircle } from './circles';

interface Link {
  source: NamedCircle;
  target: NamedCircle;
  affinity: number;
}

const TICKS = 220;
/** Forces settle in whatever tangle they start near, so the best of several starts is kept. */
const CIRCLES_TRIED = 400;
const MAX_STARTS = 12;
/** Windows are wider than they are tall, so the pull to the middle is weaker from the sides. */
const PULL = { x: 0.05, y: 0.075 };

/** Places circles `gap` apart, with the linked ones near each other. */
export function gather(circles: NamedCircle[], bundles: readonly Bundle[], gap: number): void {
  const starts = Math.min(MAX_STARTS, Math.ceil(CIRCLES_TRIED / circles.length));
  const tries = range(starts).map((seed) => settle(circles, bundles, gap, randomLcg(seed)));
  const best = least(tries, ({ links }) =>
    sum(
      links,
      ({ source, target, affinity }) => affinity * (distance(source, target) - source.r - target.r),
    ),
  );
  best?.nodes.forEach(({ x, y }, index) => Object.assign(circles[index]!, { x, y }));
  separate(circles, gap);
  centre(circles);
}

function settle(
  circles: readonly NamedCircle[],
  bundles: readonly Bundle[],
  gap: number,
  random: () => number,
): { nodes: NamedCircle[]; links: Link[] } {
  const span = Math.sqrt(sum(circles, ({ r }) => r * r));
  const nodes = circles.map(({ key, r }) => ({
    key,
    r,
    x: span * (random() - 0.5),
    y: span * (random() - 0.5),
  }));
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const links = bundles.map(({ from, to, affinity }) => ({
    source: byKey.get(from)!,
    target: byKey.get(to)!,
    affinity,
  }));
  const pull = forceLink<NamedCircle, Link>(links)
    .distance(({ source, target }) => source.r + target.r + gap)
    .strength(({ affinity }) => Math.min(0.7, affinity * 2.5));
  const simulation = forceSimulation(nodes)
    .stop()
    .force('links', pull)
    .force('x', forceX().strength(PULL.x))
    .force('y', forceY().strength(PULL.y));

  // At first circles may pass through each other, which lets the links untangle.
  simulation
    .force(
      'apart',
      forceManyBody<NamedCircle>().strength(({ r }) => -0.1 * r * r),
    )
    .tick(TICKS / 2);
  // Small circles get room for their labels, which are wider than they are.
  const collide = forceCollide<NamedCircle>(({ r }) => Math.max(r, gap) + gap / 2).iterations(2);
  simulation.force('apart', collide).alpha(0.6).tick(TICKS);
  return { nodes, links };
}
