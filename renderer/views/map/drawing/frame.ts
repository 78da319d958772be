import type { Place, Scene } from '../scene';
import type { Colouring } from './colouring';
import type { Palette } from './palette';
import type { Box, Camera, Shown, Size } from './viewport';

export interface Neighbour {
  place: Place;
  links: number;
}

/** What stands out, while all else fades. */
export interface Spotlight {
  /** Lit with all that they hold. */
  places: readonly Place[];
  /** Where the links to `neighbours` start. */
  source?: Place;
  neighbours: readonly Neighbour[];
}

/** What the map should show. */
export interface Picture {
  scene: Scene;
  colouring: Colouring;
  spotlight?: Spotlight;
  selected?: Place;
  pointed?: Place;
}

/** All that one drawing needs. */
export interface Frame extends Picture, Size {
  context: CanvasRenderingContext2D;
  camera: Camera;
  palette: Palette;
  shown: readonly Shown[];
  /** What hides parts of the canvas, where no label should go. */
  covered: readonly Box[];
  /** 1 in the spotlight, and less outside it. */
  brightnessOf(place: Place): number;
  /** Saved files, with how far each pulse has run, from 0 to 1. */
  pulses: readonly { place: Place; progress: number }[];
}

export function traceCircle(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  r: number,
): void {
  context.beginPath();
  context.arc(x, y, Math.max(r, 0), 0, 2 * Math.PI);
}
