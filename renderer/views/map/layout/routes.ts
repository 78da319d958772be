import { range } from 'd3';
import { distance, type Circle, type Point } from './circles';

/** A quadratic curve from the rim of one circle to the rim of another. */
export type Route = [start: Point, bend: Point, end: Point];

/** How far a route may bow, as a share of its length. The straightest is tried first. */
const BOWS = [0.06, -0.06, 0.16, -0.16, 0.28, -0.28, 0.42, -0.42];
const CHECKS = range(0.05, 1, 0.05);
const CLEARANCE = 1.08;

/** A route that touches none of the other circles, if there is one. */
export function clearRoute(
  from: Circle,
  to: Circle,
  circles: readonly Circle[],
): Route | undefined {
  const reach = distance(from, to);
  const near = circles.filter(
    (other) => other !== from && other !== to && distance(other, from) - other.r < reach,
  );
  const isFree = (point: Point): boolean =>
    near.every((other) => distance(point, other) > other.r * CLEARANCE);
  return BOWS.map((bow) => bowedRoute(from, to, bow)).find((route) =>
    CHECKS.every((share) => isFree(along(route, share))),
  );
}

export function bowedRoute(from: Circle, to: Circle, bow = BOWS[0]!): Route {
  const [a, b] = [rimToward(from, to), rimToward(to, from)];
  const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
  return [rimToward(from, bend), bend, rimToward(to, bend)];
}

export function rimToward({ x, y, r }: Circle, target: Point): Point {
  const share = r / (distance({ x, y }, target) || 1);
  return { x: x + (target.x - x) * share, y: y + (target.y - y) * share };
}

function along([start, bend, end]: Route, t: number): Point {
  const mix = (axis: keyof Point): number =>
    (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * end[axis];
  return { x: mix('x'), y: mix('y') };
}
