import { least, max, min } from 'd3';
import { distance, type Circle } from '../layout/circles';
import type { Place } from '../scene';
import type { Opening } from './opening';

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its middle. */
export interface Box extends Size {
  x: number;
  y: number;
}

/** Takes the map's units to pixels: scale by `k`, then move by `x` and `y`. */
export interface Camera {
  x: number;
  y: number;
  k: number;
}

/** A place as it shows on the screen, in pixels. */
export interface Shown extends Circle {
  place: Place;
  parent?: Shown;
  /** From 0, when only its name counts, to 1, when what it holds does. */
  openness: number;
  /** How far the place that holds it has opened. */
  presence: number;
}

/** The radius at which each level opens, as a share of the view's shorter side. */
const OPENS_AT = { community: 0.24, file: 0.16, symbol: 0.09 };
const MARGIN = 28;

/** What is in view and large enough to see, each place before those that it holds. */
export function shownIn(
  places: readonly Place[],
  camera: Camera,
  size: Size,
  opening: Opening,
): Shown[] {
  const shown: Shown[] = [];
  const visit = (place: Place, parent?: Shown): void => {
    const presence = parent?.openness ?? 1;
    const { x, y, r } = onScreen(place, camera);
    if (r < 0.4 || x + r < 0 || y + r < 0 || x - r > size.width || y - r > size.height) return;
    const isLarge = r > openingRadius(place, size);
    const openness = presence && presence * opening.of(place, isLarge && place.children.length > 0);
    const own = { place, parent, x, y, r, openness, presence };
    shown.push(own);
    // A community always shows its files, as its texture.
    if (openness > 0 || place.level === 'community') {
      for (const child of place.children) visit(child, own);
    }
  };
  for (const place of places) visit(place);
  return shown;
}

export function onScreen({ x, y, r }: Circle, camera: Camera): Circle {
  return { x: x * camera.k + camera.x, y: y * camera.k + camera.y, r: r * camera.k };
}

/** The files that are about to open, whose symbols are worth loading. */
export function filesToOpen(shown: readonly Shown[], size: Size): Place[] {
  return shown
    .filter(
      ({ place, r, presence }) =>
        place.level === 'file' && presence > 0 && r > openingRadius(place, size) * 0.7,
    )
    .map(({ place }) => place);
}

/** The innermost open thing under a point. */
export function shownAt(
  shown: readonly Shown[],
  point: { x: number; y: number },
): Shown | undefined {
  return shown.findLast((each) => each.presence > 0.5 && distance(each, point) <= each.r);
}

/** The camera that shows all of these circles, with `margin` pixels to spare. */
export function cameraFor(
  circles: readonly Circle[],
  { width, height }: Size,
  margin = MARGIN,
): Camera {
  const [left = -1, right = 1] = [min(circles, (c) => c.x - c.r), max(circles, (c) => c.x + c.r)];
  const [top = -1, bottom = 1] = [min(circles, (c) => c.y - c.r), max(circles, (c) => c.y + c.r)];
  const room = (side: number): number => Math.max(1, side - 2 * margin);
  const k = Math.min(room(width) / (right - left), room(height) / (bottom - top));
  return { k, x: (width - k * (left + right)) / 2, y: (height - k * (top + bottom)) / 2 };
}

/** The nearest of `places` in a direction, favouring those that lie straight ahead. */
export function nextToward(
  from: Place,
  [dx, dy]: readonly [number, number],
  places: readonly Place[],
): Place | undefined {
  const ahead = (to: Place): number => (to.x - from.x) * dx + (to.y - from.y) * dy;
  const aside = (to: Place): number => Math.abs((to.x - from.x) * dy - (to.y - from.y) * dx);
  return least(
    places.filter((to) => ahead(to) > 0),
    (to) => ahead(to) + 2 * aside(to),
  );
}

function openingRadius({ level }: Place, { width, height }: Size): number {
  return OPENS_AT[level] * Math.min(width, height);
}
