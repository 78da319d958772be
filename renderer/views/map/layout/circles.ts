import { forceCollide, forceSimulation, max, packEnclose } from 'd3';

export interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  r: number;
}

export interface NamedCircle extends Circle {
  key: string;
}

/** Where each circle stood last time. */
type Positions = ReadonlyMap<string, Circle>;

/** An earlier arrangement is given up when it knows fewer of the circles than this, */
const KNOWN_SHARE = 0.7;
/** or has become this much wider than a new one. */
const MAX_SPRAWL = 1.25;
const SETTLING_TICKS = 60;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Arranging is slow, so circles that are all as they were just go back to their places. */
export function place(
  circles: NamedCircle[],
  before: Positions,
  gap: number,
  arrangeAfresh: () => void,
): void {
  if (circles.length === before.size && circles.every(({ key, r }) => before.get(key)?.r === r)) {
    return moveTo(circles, before);
  }
  arrangeAfresh();
  keepInPlace(circles, before, gap);
}

/**
 * Moves freshly arranged circles back to where they stood before, if that still works. New ones
 * take a free spot near the rim, and one that has grown nudges only its neighbours.
 */
function keepInPlace(circles: NamedCircle[], before: Positions, gap: number): void {
  const kept = circles.flatMap(({ key, r }) => {
    const position = before.get(key);
    return position ? [{ key, r, x: position.x, y: position.y }] : [];
  });
  if (kept.length === 0 || kept.length < circles.length * KNOWN_SHARE) return;
  for (const { key, r } of circles) {
    if (!before.has(key)) kept.push({ key, r, ...freeSpot(kept, r + gap) });
  }
  separate(kept, gap);
  if (reachOf(kept) > reachOf(circles) * MAX_SPRAWL) return;
  moveTo(circles, positionsOf(kept));
}

export function positionsOf(circles: readonly NamedCircle[]): Positions {
  return new Map(circles.map((circle) => [circle.key, circle]));
}

function moveTo(circles: NamedCircle[], positions: Positions): void {
  for (const circle of circles) {
    const { x, y } = positions.get(circle.key) ?? circle;
    Object.assign(circle, { x, y });
  }
}

export function separate(circles: Circle[], gap: number): void {
  const collide = forceCollide<Circle>(({ r }) => r + gap / 2).iterations(3);
  const simulation = forceSimulation(circles).stop().velocityDecay(0.7);
  simulation.force('collide', collide).tick(SETTLING_TICKS);
}

/** Puts the middle of the circles at the origin. */
export function centre(circles: Circle[]): void {
  if (circles.length === 0) return;
  const { x, y } = packEnclose(circles);
  for (const circle of circles) Object.assign(circle, { x: circle.x - x, y: circle.y - y });
}

/** How far the circles reach from the origin. */
export function reachOf(circles: readonly Circle[]): number {
  return max(circles, ({ x, y, r }) => Math.hypot(x, y) + r) ?? 0;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function freeSpot(taken: readonly Circle[], room: number): Point {
  const start = reachOf(taken) * 0.7;
  for (let step = 0; ; step++) {
    const [radius, angle] = [start * (1 + step / 500), step * GOLDEN_ANGLE];
    const spot = { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    if (taken.every((other) => distance(spot, other) >= other.r + room)) return spot;
  }
}
