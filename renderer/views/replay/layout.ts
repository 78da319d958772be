import { max, scaleLinear, scaleSqrt } from 'd3';
import { shortMoment } from '../../wording';

/** As much of an episode as the timeline draws. */
export interface Plotted {
  timestamp: string;
  ast_hash: string | null;
  narrative_hint: string;
  diff: string;
  dead_end?: true;
}

export interface Mark {
  x: number;
  /** The heights of its bars of added and removed lines. */
  added: number;
  removed: number;
}

/** From an episode back to the earlier one whose version it returned to. */
export interface Arc {
  from: number;
  to: number;
  path: string;
}

export interface Layout {
  width: number;
  radius: number;
  marks: Mark[];
  arcs: Arc[];
  ticks: { x: number; label: string }[];
  indexAt(x: number): number;
}

/** Arcs rise above the track, and the bars and times hang below it. */
export const ROWS = { track: 66, bars: 112, ticks: 156, height: 168 };

const MARGIN = 44;
const STEPS = { least: 7, most: 104 };
const BAR_HEIGHTS = [2, 22];
const TICK_ROOM = 96;
/** Where an arc lands when its version is older than any episode. */
const BEFORE_FIRST = -0.3;

/** Episodes stand evenly apart, since a minute of saves says as much as a year between commits. */
export function layOut(episodes: readonly Plotted[], room: number): Layout {
  const last = Math.max(1, episodes.length - 1);
  const step = Math.min(STEPS.most, Math.max(STEPS.least, (room - 2 * MARGIN) / last));
  const x = scaleLinear([0, last], [MARGIN, MARGIN + last * step]);
  const radius = Math.min(6.5, step * 0.4);
  const sizes = episodes.map(({ diff }) => linesChangedBy(diff));
  const most = max(sizes, ({ added, removed }) => Math.max(added, removed)) ?? 0;
  const scale = scaleSqrt([0, Math.max(8, most)], BAR_HEIGHTS);
  const height = (lines: number): number => (lines === 0 ? 0 : scale(lines));
  const returns = returnsIn(episodes);

  return {
    width: Math.max(room, x(last) + MARGIN),
    radius,
    marks: sizes.map(({ added, removed }, index) => ({
      x: x(index),
      added: height(added),
      removed: height(removed),
    })),
    arcs: returns.map((each) => ({ ...each, path: arcOver(x(each.from), x(each.to), radius) })),
    ticks: ticksFor(episodes, x),
    indexAt: (at) => Math.max(0, Math.min(episodes.length - 1, Math.round(x.invert(at)))),
  };
}

export function linesChangedBy(diff: string): { added: number; removed: number } {
  const hunks = diff.slice(Math.max(0, diff.search(/^@@/m)));
  return { added: hunks.match(/^\+/gm)?.length ?? 0, removed: hunks.match(/^-/gm)?.length ?? 0 };
}

/** A checkout that brings back an earlier version is nobody's revert. */
function returnsIn(episodes: readonly Plotted[]): Omit<Arc, 'path'>[] {
  const lastSeen = new Map<string | null, number>();
  return episodes.flatMap(({ ast_hash, narrative_hint }, from) => {
    const to = lastSeen.get(ast_hash);
    lastSeen.set(ast_hash, from);
    const isRevert =
      narrative_hint === 'attempted_and_reverted' ||
      (narrative_hint === 'committed' && episodes[from - 1]?.dead_end);
    const isKnown = to !== undefined;
    if (!isKnown && narrative_hint === 'attempted_and_reverted') return { from, to: BEFORE_FIRST };
    return isRevert && isKnown && to < from - 1 ? { from, to } : [];
  });
}

function arcOver(from: number, to: number, radius: number): string {
  const y = ROWS.track - radius - 5;
  const top = y - Math.min(62, 14 + 3.2 * Math.sqrt(from - to));
  const lean = (from - to) * 0.12;
  return `M${from},${y}C${from - lean},${top} ${to + lean},${top} ${to},${y - 2}`;
}

/** Each says only as much as sets it apart from the last: a year, a day, or a time of day. */
function ticksFor(episodes: readonly Plotted[], x: (index: number) => number): Layout['ticks'] {
  const ticks: (Layout['ticks'][number] & { date: Date })[] = [];
  episodes.forEach(({ timestamp }, index) => {
    const previous = ticks.at(-1);
    if (previous && x(index) - previous.x < TICK_ROOM) return;
    const label = shortMoment(timestamp, previous?.date);
    if (label !== previous?.label) ticks.push({ x: x(index), label, date: new Date(timestamp) });
  });
  return ticks;
}
