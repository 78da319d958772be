import { curveBundle, line, max } from 'd3';
import type { Point } from '../layout/circles';
import { bowedRoute, clearRoute, rimToward } from '../layout/routes';
import { trailOf, type Place, type Scene } from '../scene';
import { traceCircle, type Frame } from './frame';
import { onScreen } from './viewport';

const MAX_SPOTLIGHT_LINKS = 16;
/** The width in pixels that the strongest link adds. */
const WIDEST = { bundle: 7, link: 1.5 };

/** The bundles between communities, behind them. They give way to a spotlight and to zooming in. */
export function drawBundles(frame: Frame): void {
  const { context, scene, shown, spotlight } = frame;
  const opened = max(shown, ({ openness }) => openness) ?? 0;
  const strongest = max(scene.bundles, ({ links }) => links) ?? 1;
  context.lineCap = 'square';
  for (const { from, to, links, route } of scene.bundles) {
    const [a, b] = [scene.find({ community: from })!, scene.find({ community: to })!];
    const share = Math.sqrt(links / strongest);
    const room = frame.camera.k * Math.min(a.r, b.r) * 0.14;
    context.globalAlpha = (0.34 + 0.2 * share) * (1 - 0.5 * opened) * (spotlight ? 0.2 : 1);
    strokeLink(frame, [a, b], route, 0.75 + share * Math.min(WIDEST.bundle, room));
  }
  context.globalAlpha = 1;
}

/** The links of what is pointed at or selected, in front. */
export function drawSpotlightLinks(frame: Frame): void {
  const { context, scene, camera, spotlight, shown } = frame;
  if (!spotlight?.source) return;
  const { source, neighbours } = spotlight;
  // Links from an open place would seem to start at one of the things in it.
  if (shown.some(({ place, openness }) => place === source && openness > 0.5)) return;
  const strongest = max(neighbours, ({ links }) => links) ?? 1;
  context.lineCap = 'butt';
  for (const { place, links } of neighbours.slice(0, MAX_SPOTLIGHT_LINKS)) {
    const share = Math.sqrt(links / strongest);
    const width = 0.75 + share * (source.parent ? WIDEST.link : WIDEST.bundle / 2);
    const route = routeBetween(scene, source, place);
    context.globalAlpha = 0.5 + 0.4 * share;
    strokeLink(frame, [source, place], route, width);
    const end = onScreen({ ...route.at(-1)!, r: 0 }, camera);
    context.globalAlpha = 1;
    traceCircle(context, end.x, end.y, width / 2 + 1.5);
    context.fill();
  }
}

function strokeLink(frame: Frame, [from, to]: [Place, Place], route: Point[], width: number): void {
  const { context, camera, palette, colouring } = frame;
  const points = route.map((point) => onScreen({ ...point, r: 0 }, camera));
  const [start, bend, end] = [points[0]!, points[1]!, points.at(-1)!];
  const gradient = context.createLinearGradient(start.x, start.y, end.x, end.y);
  gradient.addColorStop(0, colouring(from, palette).colour);
  gradient.addColorStop(1, colouring(to, palette).colour);

  context.beginPath();
  if (points.length === 3) {
    context.moveTo(start.x, start.y);
    context.quadraticCurveTo(bend.x, bend.y, end.x, end.y);
  } else {
    line().curve(curveBundle.beta(0.9)).context(context)(points.map(({ x, y }) => [x, y]));
  }
  context.strokeStyle = context.fillStyle = gradient;
  context.lineWidth = width;
  context.stroke();
}

/** Links into the same community leave by the same way, and part only once they are there. */
function routeBetween(scene: Scene, from: Place, to: Place): Point[] {
  if (!from.parent) return clearRoute(from, to, scene.places) ?? bowedRoute(from, to);
  const [home, away] = [trailOf(from)[0]!, trailOf(to)[0]!];
  if (home === away) return bowedRoute(from, to, 0.15);
  const [exit, entry] = [rimToward(home, away), rimToward(away, home)];
  return [rimToward(from, exit), exit, entry, rimToward(to, entry)];
}
