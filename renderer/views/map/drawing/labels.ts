import type { Box, Shown, Size } from './viewport';

export interface Line {
  text: string;
  size: number;
  weight: number;
  quiet?: boolean;
}

export interface Label extends Box {
  shown: Shown;
  /** A closed place is named across its middle, and an open one by a tab on its rim. */
  style: 'tab' | 'name';
  lines: Line[];
}

export type Measure = (line: Line) => number;

export const LINE_HEIGHT = 1.2;
const TAB_PADDING = { x: 7, y: 3.5 };
const SPACING = 2;
/** A smaller circle goes unnamed until it is pointed at. */
const MIN_RADIUS = { community: 11, file: 15, symbol: 15 };
const MIN_CHARACTERS = 6;
const MAX_WIDTH = 220;
/** By how many pixels a title may be wider than its community. */
const TITLE_OVERHANG = 44;
const LEVELS = ['community', 'file', 'symbol'];

/** The labels that fit in view without touching. Outer and larger places have first pick. */
export function placeLabels(
  shown: readonly Shown[],
  view: Size & { covered: readonly Box[] },
  measure: Measure,
): Label[] {
  const placed: Label[] = [];
  const rank = ({ place }: Shown): number => LEVELS.indexOf(place.level);
  const candidates = shown
    .filter(({ presence, r, place }) => presence > 0.5 && r >= MIN_RADIUS[place.level])
    .sort((a, b) => rank(a) - rank(b) || b.r - a.r);
  for (const each of candidates) {
    const label = optionsFor(each, measure).find(
      (option) =>
        isInside(option, view) &&
        ![...view.covered, ...placed].some((other) => overlap(option, other)),
    );
    if (label) placed.push(label);
  }
  return placed;
}

/** The best first. */
function optionsFor(shown: Shown, measure: Measure): Label[] {
  const { place, x, y, r, openness } = shown;
  const labelOf = (style: Label['style'], lines: Line[], middle = y): Label => {
    const padding = style === 'tab' ? TAB_PADDING : { x: 0, y: 0 };
    const width = Math.max(...lines.map(measure)) + 2 * padding.x;
    const height = lines.reduce((sum, { size }) => sum + size * LINE_HEIGHT, 2 * padding.y);
    return { shown, style, lines, x, y: middle, width, height };
  };

  if (openness > 0.5) {
    const font = place.parent ? { size: 11, weight: 550 } : { size: 13, weight: 620 };
    const line = shortened({ text: place.name, ...font }, Math.min(MAX_WIDTH, r * 2.4), measure);
    return line ? [y - r, y + r].map((rim) => labelOf('tab', [line], rim)) : [];
  }
  const [firstOfPair = ''] = place.name.split(', ');
  const options = place.parent
    ? [nameLines(shown, measure)]
    : [place.name, firstOfPair].map((name) => titleLines(name, r, measure));
  return options.filter((lines) => lines.length > 0).map((lines) => labelOf('name', lines));
}

/** `contrib/admin` is set as a quiet `contrib/` above `admin`, and a wide pair on two lines. */
function titleLines(name: string, r: number, measure: Measure): Line[] {
  const size = Math.round(Math.min(20, Math.max(10, 8 + r / 9)));
  const [, folder, rest = ''] = /^([^,]*\/)?(.*)$/s.exec(name) ?? [];
  const whole = { text: rest, size, weight: 590 };
  const parts = measure(whole) > r * 1.7 ? rest.split(/(?<=,) /) : [rest];
  const widest = Math.max(...parts.map((text) => measure({ ...whole, text })));
  const fitted = Math.max(10, Math.min(size, Math.floor((size * r * 1.8) / widest)));
  const lines: Line[] = parts.map((text) => ({ ...whole, text, size: fitted }));
  if (folder)
    lines.unshift({
      text: folder,
      size: Math.max(9, Math.round(fitted * 0.7)),
      weight: 500,
      quiet: true,
    });
  return lines.flatMap((line) => shortened(line, r * 2 + TITLE_OVERHANG, measure) ?? []);
}

/** Whole if it fits, else broken between two words, else cut. */
function nameLines({ place, r }: Shown, measure: Measure): Line[] {
  const room = r * 2 - 5;
  const text = place.level === 'file' ? shortNameOf(place.name) : place.name;
  const whole = { text, size: Math.round(Math.min(15, Math.max(10, 8.5 + r / 16))), weight: 480 };
  if (measure(whole) <= room) return [whole];

  const breaks = [...text.matchAll(/(?<=[^_][_./-])(?=[^_])|(?<=[a-z0-9])(?=[A-Z])/g)];
  const offCentre = (index: number): number => Math.abs(index - text.length / 2);
  const [cut] = breaks.map(({ index }) => index).sort((a, b) => offCentre(a) - offCentre(b));
  const parts = cut ? [text.slice(0, cut), text.slice(cut)] : [text];
  const lines = parts.flatMap(
    (part) => shortened({ ...whole, text: part }, room - 3, measure) ?? [],
  );
  const cutLines = lines.filter((line, index) => line.text !== parts[index]);
  return lines.length === parts.length && cutLines.length < 2 ? lines : [];
}

/** `fields/__init__.py` is `fields/`, and `query.py` is `query`. */
function shortNameOf(file: string): string {
  return file.replace(/(?<=\/).*|(?<=.)\.\w+$/, '');
}

/** Gives nothing when too little would be left to read. */
function shortened(line: Line, room: number, measure: Measure): Line | undefined {
  const width = measure(line);
  if (width <= room) return line;
  const characters = [...line.text];
  const kept = Math.floor((characters.length * room) / width) - 2;
  return kept < MIN_CHARACTERS
    ? undefined
    : { ...line, text: `${characters.slice(0, kept).join('')}…` };
}

function isInside({ x, y, width, height }: Label, view: Size): boolean {
  return (
    x >= width / 2 &&
    y >= height / 2 &&
    x + width / 2 <= view.width &&
    y + height / 2 <= view.height
  );
}

function overlap(a: Box, b: Box): boolean {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + SPACING &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2 + SPACING
  );
}
