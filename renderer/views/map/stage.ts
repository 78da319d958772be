import { select, zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3';
import { brightnessUnder, drawMap } from './drawing/draw-map';
import type { Picture } from './drawing/frame';
import { Opening } from './drawing/opening';
import { Palette } from './drawing/palette';
import {
  cameraFor,
  filesToOpen,
  onScreen,
  shownAt,
  shownIn,
  type Box,
  type Camera,
  type Shown,
  type Size,
} from './drawing/viewport';
import { isLeaf, type Place } from './scene';

const FLIGHT_MS = 650;
const STEP_MS = 180;
const FADE_MS = 140;
const PULSE_MS = 1800;
/** Pixels for each of the map's units: enough for the smallest symbol of a large file. */
const MAX_SCALE = 600;
const EXPORT_SCALE = 2;

/** The canvas and its camera. It draws when something has changed, and never otherwise. */
export class Stage {
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().clickDistance(4);
  private readonly pulses = new Map<string, number>();
  private readonly opening = new Opening();
  private palette: Palette;
  private picture: Picture | undefined;
  private size: Size = { width: 0, height: 0 };
  private shown: Shown[] = [];
  private frameRequest = 0;
  private litSince = 0;
  /** What the camera keeps in view when the window changes, until the reader moves it. */
  private framing: { place?: Place } | undefined = {};

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onOpening: (files: Place[]) => void,
  ) {
    this.palette = new Palette(canvas);
    this.zoom.on('zoom', ({ sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (sourceEvent) this.framing = undefined;
      this.redraw();
    });
    select(canvas).call(this.zoom).on('dblclick.zoom', null);
    void document.fonts.ready.then(() => this.redraw());
  }

  show(picture: Picture): void {
    if (picture.spotlight && !this.picture?.spotlight) this.litSince = performance.now();
    const before = this.picture?.scene;
    this.picture = picture;
    if (picture.scene !== before) this.fit(before ? FLIGHT_MS : 0);
    this.redraw();
  }

  resize(size: Size): void {
    this.size = size;
    this.fit(0);
    // Waiting for the next frame would show the old drawing stretched.
    this.draw();
  }

  changeTheme(): void {
    this.palette = new Palette(this.canvas);
    this.redraw();
  }

  /** Without a place, to the whole map. */
  flyTo(place: Place | undefined, instantly = false): void {
    this.framing = { place };
    this.fit(instantly ? 0 : FLIGHT_MS);
  }

  zoomBy(factor: number): void {
    this.framing = undefined;
    this.zoom.scaleBy(select(this.canvas).transition().duration(lasting(STEP_MS)), factor);
  }

  /** Moves only if the place is out of view. */
  reveal(place: Place): void {
    const { x, y } = onScreen(place, this.camera);
    if (x > 0 && y > 0 && x < this.size.width && y < this.size.height) return;
    this.framing = undefined;
    const transition = select(this.canvas).transition().duration(lasting(STEP_MS));
    this.zoom.translateTo(transition, place.x, place.y);
  }

  at(x: number, y: number): Shown | undefined {
    return shownAt(this.shown, { x, y });
  }

  pulse(paths: readonly string[]): void {
    for (const path of paths) this.pulses.set(path, performance.now());
    this.redraw();
  }

  /** What is in view, as a PNG. */
  image(): Promise<Blob> {
    const canvas = document.createElement('canvas');
    if (this.picture) this.drawOn(canvas, EXPORT_SCALE, { ...this.picture, pointed: undefined });
    return new Promise((resolve, reject) => {
      canvas.toBlob((blob) =>
        blob ? resolve(blob) : reject(new Error('The image could not be made.')),
      );
    });
  }

  close(): void {
    select(this.canvas).interrupt().on('.zoom', null);
    cancelAnimationFrame(this.frameRequest);
    this.picture = undefined;
  }

  private get camera(): Camera {
    return zoomTransform(this.canvas);
  }

  private fit(ms: number): void {
    const { picture, size, framing } = this;
    if (!picture || size.width === 0) return;
    const whole = cameraFor(picture.scene.places, size);
    this.zoom.scaleExtent([whole.k * 0.6, MAX_SCALE]);
    if (!framing) return;
    const place = framing.place && picture.scene.find(framing.place.address);
    // One function alone is only a circle, so it is shown among its neighbours.
    const framed = place && isLeaf(place) ? [{ ...place, r: place.r * 4.5 }] : place && [place];
    const { x, y, k } = framed ? cameraFor(framed, size, 40) : whole;
    const transform = zoomIdentity.translate(x, y).scale(k);
    const canvas = select(this.canvas);
    this.zoom.transform(lasting(ms) > 0 ? canvas.transition().duration(ms) : canvas, transform);
  }

  private redraw(): void {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      this.draw();
    });
  }

  private draw(): void {
    if (!this.picture || this.size.width === 0) return;
    const now = performance.now();
    for (const [path, start] of this.pulses) if (now - start > PULSE_MS) this.pulses.delete(path);
    this.opening.begin(now, lasting(1) === 0);
    this.shown = shownIn(this.picture.scene.places, this.camera, this.size, this.opening);
    this.drawOn(this.canvas, devicePixelRatio, this.picture);
    this.onOpening(filesToOpen(this.shown, this.size));
    if (this.pulses.size > 0 || this.opening.isMoving || now - this.litSince < FADE_MS)
      this.redraw();
  }

  private drawOn(canvas: HTMLCanvasElement, scale: number, picture: Picture): void {
    const { size, camera, palette, shown } = this;
    const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d');
    if (!context) return;
    context.setTransform(scale, 0, 0, scale, 0, 0);

    const now = performance.now();
    const brightnessOf = brightnessUnder(
      picture.spotlight,
      Math.min(1, (now - this.litSince) / FADE_MS),
    );
    const pulses = [...this.pulses].flatMap(([path, start]) => {
      const place = picture.scene.files.get(path);
      const progress = lasting(PULSE_MS) > 0 ? Math.min(1, (now - start) / PULSE_MS) : 0;
      return place ? [{ place, progress }] : [];
    });
    const covered = canvas === this.canvas ? coveredOn(canvas) : [];
    drawMap({
      ...picture,
      ...size,
      context,
      camera,
      palette,
      shown,
      brightnessOf,
      pulses,
      covered,
    });
  }
}

/** Where controls float over the canvas. */
function coveredOn(canvas: HTMLCanvasElement): Box[] {
  const controls = canvas.parentElement?.querySelectorAll<HTMLElement>('[data-floating]') ?? [];
  return [...controls].map(
    ({ offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height }) => ({
      x: offsetLeft + width / 2,
      y: offsetTop + height / 2,
      width,
      height,
    }),
  );
}

function lasting(ms: number): number {
  return matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : ms;
}
