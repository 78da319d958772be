import { extent, forceCollide, forceLink, forceManyBody, forceSimulation } from 'd3';
import { forceX, forceY, scaleLinear } from 'd3';
import type { LinkGraph, LinkNode } from '../../../../main/notes';

export interface Size {
  width: number;
  height: number;
}

export interface Dot extends LinkNode {
  x: number;
  y: number;
  radius: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

export const LABEL_HEIGHT = 18;

const TICKS = 200;
const MARGIN = { x: 64, y: 40 };
/** A few nodes are not stretched over a large window. */
const MOST_STRETCH = 2.2;
const GAP = 4;
const EDGE = 28;
const ROOM = { article: 50, other: 16 };

/** Settles at once, and the same way each time, so that nothing moves while the window is idle. */
export function settle({ nodes, links }: LinkGraph): Dot[] {
  const dots = nodes.map((node) => {
    const radius = Math.min(12, (node.kind === 'wiki' ? 6 : 3.5) + 1.2 * Math.sqrt(node.incoming));
    return { ...node, radius, x: NaN, y: NaN };
  });
  const springs = forceLink<Dot, LinkGraph['links'][number]>(links.map((link) => ({ ...link })));
  forceSimulation(dots)
    .force('links', springs.id(({ id }) => id).distance(64))
    .force('charge', forceManyBody().strength(-260).distanceMax(260))
    .force('x', forceX().strength(0.07))
    .force('y', forceY().strength(0.07))
    .stop()
    .tick(TICKS);
  return dots;
}

/** Stretches the dots over the room, and then clears space for the articles' labels. */
export function fitted(dots: Dot[], { width, height }: Size): Dot[] {
  const scale = (axis: 'x' | 'y', length: number) => {
    const [least = 0, most = 0] = extent(dots, (dot) => dot[axis]);
    const reach = Math.min(length - 2 * MARGIN[axis], (most - least) * MOST_STRETCH) / 2;
    return scaleLinear([least, most], [length / 2 - reach, length / 2 + reach]);
  };
  const [x, y] = [scale('x', width), scale('y', height)];
  const placed = dots.map((dot) => ({ ...dot, x: x(dot.x), y: y(dot.y) }));
  const keepInside = (): void => {
    for (const dot of placed) {
      dot.x = Math.max(EDGE, Math.min(width - EDGE, dot.x));
      dot.y = Math.max(EDGE, Math.min(height - EDGE, dot.y));
    }
  };
  forceSimulation(placed)
    .force(
      'room',
      forceCollide<Dot>(({ kind }) => (kind === 'wiki' ? ROOM.article : ROOM.other)),
    )
    .force('inside', keepInside)
    .stop()
    .tick(TICKS / 4);
  keepInside();
  return placed;
}

/**
 * Gives each of `wanted`, in turn, a place beside its dot that covers no dot and no earlier label.
 * One that finds none goes without.
 */
export function labelBoxes(
  wanted: Dot[],
  obstacles: Dot[],
  widthOf: (dot: Dot) => number,
  size: Size,
): Map<string, Box> {
  const taken = obstacles.map(({ x, y, radius }) => {
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  });
  const boxes = new Map<string, Box>();
  for (const dot of wanted) {
    const box = placesBeside(dot, widthOf(dot), size).find(
      (place) => isWithin(place, size) && !taken.some((other) => overlap(place, other)),
    );
    if (!box) continue;
    taken.push(box);
    boxes.set(dot.id, box);
  }
  return boxes;
}

function placesBeside({ x, y, radius }: Dot, width: number, size: Size): Box[] {
  const away = radius + GAP;
  const centred = Math.max(GAP, Math.min(x - width / 2, size.width - width - GAP));
  const level = y - LABEL_HEIGHT / 2;
  return [
    { x: centred, y: y + away },
    { x: centred, y: y - away - LABEL_HEIGHT },
    { x: x + away, y: level },
    { x: x - away - width, y: level },
  ].map((corner) => ({ ...corner, width, height: LABEL_HEIGHT }));
}

function isWithin({ x, y, width, height }: Box, size: Size): boolean {
  return x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height;
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
