import { easeCubicOut, interpolateNumber } from 'd3';
import { trailOf, type Place } from '../scene';
import { drawLabels } from './draw-labels';
import { drawBundles, drawSpotlightLinks } from './draw-links';
import { traceCircle, type Frame, type Spotlight } from './frame';
import { onScreen, type Shown } from './viewport';

/** How much colour each level has, closed and open. An open one steps back behind its contents. */
const STRENGTHS = { community: [0.16, 0.06], file: [0.44, 0.11], symbol: [0.44, 0.16] } as const;
/** Until their community opens, files are only a texture behind its title. */
const TEXTURE = 0.38;
const DIMMED = 0.3;
/** Dimmed or deeply nested, a circle still stands out this much from the one that holds it. */
const LEAST_STEP = 0.05;

export function drawMap(frame: Frame): void {
  const { context, palette, width, height, shown } = frame;
  context.fillStyle = palette.ground;
  context.fillRect(0, 0, width, height);

  drawBundles(frame);
  for (const each of shown) drawCircle(frame, each);
  drawSpotlightLinks(frame);
  if (frame.selected)
    drawRing(frame, frame.selected, frame.colouring(frame.selected, palette).colour);
  if (frame.pointed) drawRing(frame, frame.pointed, palette.text);
  drawPulses(frame);
  drawLabels(frame);
}

/** `depth` runs from 0 to 1 as the spotlight comes on. */
export function brightnessUnder(
  spotlight: Spotlight | undefined,
  depth: number,
): Frame['brightnessOf'] {
  if (!spotlight) return () => 1;
  const lit = new Set([...spotlight.places, ...spotlight.neighbours.map(({ place }) => place)]);
  const holders = new Set([...lit].flatMap(trailOf));
  const isInside = (place?: Place): boolean =>
    place !== undefined && (lit.has(place) || isInside(place.parent));
  return (place) => (holders.has(place) || isInside(place) ? 1 : 1 - depth * (1 - DIMMED));
}

function strengthOf(frame: Frame, { place, parent, openness, presence }: Shown): number {
  const [closed, open] = STRENGTHS[place.level];
  const own = interpolateNumber(closed, open)(openness);
  const strength = place.level === 'file' ? interpolateNumber(TEXTURE, own)(presence) : own;
  const least = parent ? strengthOf(frame, parent) + LEAST_STEP : 0;
  return Math.max(strength * frame.brightnessOf(place), least);
}

function drawCircle(frame: Frame, shown: Shown): void {
  const { context, palette, colouring, brightnessOf } = frame;
  const { place, x, y, r, openness, presence } = shown;
  const { colour, weight } = colouring(place, palette);
  context.globalAlpha = place.level === 'symbol' ? presence : 1;
  traceCircle(context, x, y, r);
  context.fillStyle = palette.tint(colour, strengthOf(frame, shown) * weight);
  context.fill();

  const outline = place.level === 'community' ? 1 : openness;
  if (outline > 0) {
    context.globalAlpha *= outline;
    context.strokeStyle = palette.tint(colour, 0.6 * brightnessOf(place));
    context.lineWidth = 1;
    context.stroke();
  }
  context.globalAlpha = 1;
}

function drawRing({ context, camera }: Frame, place: Place, colour: string): void {
  const { x, y, r } = onScreen(place, camera);
  traceCircle(context, x, y, r);
  context.strokeStyle = colour;
  context.lineWidth = 1.5;
  context.stroke();
}

function drawPulses({ context, camera, palette, pulses }: Frame): void {
  context.strokeStyle = context.fillStyle = palette.accent;
  context.lineWidth = 2;
  for (const { place, progress } of pulses) {
    const { x, y, r } = onScreen(place, camera);
    context.globalAlpha = (1 - progress) * (r < 60 ? 0.8 : 0.15);
    traceCircle(context, x, y, Math.max(r, 3));
    context.fill();
    context.globalAlpha = 1 - progress;
    traceCircle(context, x, y, r + 4 + 32 * easeCubicOut(progress));
    context.stroke();
  }
  context.globalAlpha = 1;
}
