import { z } from 'zod';
import { DAY_MS, HOUR_MS, MINUTE_MS } from './clock';
import { CairnError } from './errors';
import { tryGit } from './git/run-git';
import { clipped, oneLine } from './wording';

export interface Moment {
  /** Milliseconds since the epoch. */
  at: number;
  /** Present when the time was given as a git revision. */
  commit?: string;
}

export interface TimeReading {
  now: number;
  /** The argument that held the time, for the error. */
  field: string;
  /** Which end of a day, or of a commit's whole second, is meant. `start` by default. */
  edge?: Edge;
  /** Where git revisions are looked up. Without it none is accepted. */
  checkout?: { root: string; isGit: boolean };
}

type Edge = 'start' | 'end';

export const timeInput = z.string().trim().min(1).max(200);
export const TIME_FORMS = 'ISO 8601, a date, "7d ago", "yesterday" or a git revision';

const UNITS: [name: RegExp, ms: number][] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, MINUTE_MS],
  [/^(h|hrs?|hours?)$/, HOUR_MS],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|wks?|weeks?)$/, 7 * DAY_MS],
  [/^(mo|mos|months?)$/, 30 * DAY_MS],
  [/^(y|yrs?|years?)$/, 365 * DAY_MS],
];
const DAYS_BACK = new Map([
  ['today', 0],
  ['yesterday', 1],
]);

/** More digits than these before a `d` are the start of a commit's id. */
const SPAN = /^(?:(\d{1,5}(?:\.\d+)?) ?|(?:an?|last) )([a-z]+)(?: ago)?$/;
const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;

/** Reads a time in any form that operations accept. One without a zone is local, as in git. */
export async function readTime(given: string, reading: TimeReading): Promise<Moment> {
  const { now, field, edge = 'start', checkout } = reading;
  const at = parseTime(given, now, edge);
  if (at !== undefined) return { at };
  const moment = checkout?.isGit ? await commitCalled(checkout.root, given.trim()) : undefined;
  if (moment) return { ...moment, at: moment.at + (edge === 'end' ? 999 : 0) };

  const cause = checkout?.isGit ? 'is neither a time nor a revision that git knows' : 'is no time';
  throw new CairnError(
    'invalid_params',
    `"${field}": "${clipped(given, 80)}" ${cause}.`,
    `Give "${field}" as ${TIME_FORMS}.`,
    { field },
  );
}

/** The forms that need no git. Undefined for anything else. */
export function parseTime(given: string, now: number, edge: Edge = 'start'): number | undefined {
  const text = oneLine(given).toLowerCase();
  if (text === 'now') return now;
  const daysBack = DAYS_BACK.get(text);
  if (daysBack !== undefined) {
    const today = new Date(now);
    return edgeOfDay(today.getFullYear(), today.getMonth(), today.getDate() - daysBack, edge);
  }
  const [, count = '1', unit = ''] = SPAN.exec(text) ?? [];
  const unitMs = UNITS.find(([name]) => name.test(unit))?.[1];
  return unitMs ? Math.round(now - Number(count) * unitMs) : parseDate(text, edge);
}

function parseDate(text: string, edge: Edge): number | undefined {
  const [, year, month, day, time, zone = ''] = DATE.exec(text) ?? [];
  if (day === undefined) return undefined;
  const date = [Number(year), Number(month) - 1, Number(day)] as const;
  // Date would read 30 February as a day in March.
  if (new Date(...date).getMonth() !== date[1]) return undefined;
  if (time === undefined) return edgeOfDay(...date, edge);
  const at = Date.parse(`${year}-${month}-${day}T${time}${zone.toUpperCase()}`);
  return Number.isNaN(at) ? undefined : at;
}

function edgeOfDay(year: number, month: number, day: number, edge: Edge): number {
  return edge === 'start'
    ? new Date(year, month, day).getTime()
    : new Date(year, month, day + 1).getTime() - 1;
}

async function commitCalled(root: string, revision: string): Promise<Moment | undefined> {
  if (revision.startsWith('-') || revision.includes('\0') || revision.includes('..')) return;
  const args = ['log', '-1', '--format=%H %ct', `${revision}^{commit}`, '--'] as const;
  const [commit, seconds] = (await tryGit(root, args))?.trim().split(' ') ?? [];
  return commit ? { at: Number(seconds) * 1000, commit } : undefined;
}
