import { rollups, scaleBand, scaleSqrt, sum, max } from 'd3';
import { timeDay, timeHour, timeMinute, timeMonth, timeWeek, type TimeInterval } from 'd3';

/** How many episodes of each sort began in one minute. */
export type Moment = [minute: number, commits: number, saves: number];

export interface Bar {
  from: Date;
  to: Date;
  commits: number;
  saves: number;
  x: number;
  width: number;
  height: number;
}

export const BAR_ROOM = 64;

const LEAST_BAR_STEP = 7;
const LEAST_BARS = 45;
const INTERVALS = [
  timeMinute,
  timeMinute.every(15),
  timeHour,
  timeHour.every(6),
  timeDay,
  timeWeek,
  timeMonth,
  timeMonth.every(3),
  timeMonth.every(12),
] as TimeInterval[];

/** One bar for each of the shortest periods that fit. A small count still shows beside a great one. */
export function barsOf(activity: readonly Moment[], room: number): Bar[] {
  const [first, last] = [new Date(activity[0]?.[0] ?? 0), new Date(activity.at(-1)?.[0] ?? 0)];
  const fits = (each: TimeInterval): boolean => each.offset(first, room / LEAST_BAR_STEP) > last;
  const interval = INTERVALS.find(fits) ?? INTERVALS.at(-1)!;
  const end = interval.offset(interval.floor(last));
  const start = Math.min(+interval.floor(first), +interval.offset(end, -LEAST_BARS));
  const starts = interval.range(new Date(start), end);

  const totals = new Map(
    rollups(
      activity,
      (group) => ({ commits: sum(group, ([, n]) => n), saves: sum(group, ([, , n]) => n) }),
      ([minute]) => +interval.floor(new Date(minute)),
    ),
  );
  const most = max(totals.values(), ({ commits, saves }) => commits + saves) ?? 1;
  const height = scaleSqrt([0, Math.max(most, 4)], [0, BAR_ROOM]);
  const x = scaleBand(starts, [0, room]).paddingInner(0.25);
  return starts.map((from) => {
    const { commits = 0, saves = 0 } = totals.get(+from) ?? {};
    const box = { x: x(from) ?? 0, width: x.bandwidth(), height: height(commits + saves) };
    return { from, to: interval.offset(from), commits, saves, ...box };
  });
}
