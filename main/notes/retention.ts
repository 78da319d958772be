import { DAY_MS } from '../platform/clock';
import type { Note } from './note';

/** Later years do not fit the usual form of a date. */
const END_OF_TIME = Date.UTC(10_000, 0);

/**
 * The one rule of retention: nothing but a lifetime that its writer gave ends a note by itself.
 * Otherwise it leaves answers only through a person, `forget` or `supersedes`.
 */
export function endOf({ indexedAt, ttlDays, pinned, warning }: Note): number | undefined {
  // Front matter that cannot be read may say `pinned`.
  if (ttlDays === undefined || pinned || warning) return undefined;
  const end = Math.round(indexedAt + ttlDays * DAY_MS);
  return end < END_OF_TIME ? end : undefined;
}

export function hasEnded(note: Note, now: number): boolean {
  return now > (endOf(note) ?? Infinity);
}
