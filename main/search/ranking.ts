import { stemOf } from './analyser/stems';

/** One opinion on what matches, best first. */
export interface Ranking<Key> {
  /** It has no opinion on a place that is undefined. */
  keys: readonly (Key | undefined)[];
  weight: number;
}

/** The larger this is, the less the first few places of a ranking stand out. */
const RANK_OFFSET = 8;
const LEAST_START = 4;

/**
 * Reciprocal rank fusion. It uses places and not scores, so rankings of any kind can be joined.
 * What every ranking puts first scores 1.
 */
export function fuse<Key>(rankings: readonly Ranking<Key>[]): Map<Key, number> {
  const whole = rankings.reduce((sum, { weight }) => sum + weight, 0);
  const scores = new Map<Key, number>();
  for (const { keys, weight } of rankings) {
    keys.forEach((key, place) => {
      if (key === undefined) return;
      const score = (weight / whole) * (RANK_OFFSET / (RANK_OFFSET + place));
      scores.set(key, (scores.get(key) ?? 0) + score);
    });
  }
  return scores;
}

/** The share of `words` that `others` has too, in some form. */
export function shareFound(words: readonly string[], others: readonly string[]): number {
  if (words.length === 0) return 0;
  const stems = new Set(others.map(stemOf));
  return words.filter((word) => stems.has(stemOf(word))).length / words.length;
}

/** How many items both sets have. */
export function sharedCount<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number {
  let count = 0;
  for (const item of a) if (b.has(item)) count++;
  return count;
}

/** As `shareFound`, but a word is also found by its start: `auth` in `authentication`. */
export function shareBegun(words: readonly string[], others: readonly string[]): number {
  const stems = others.map(stemOf);
  const begins = (start: string, whole: string): boolean =>
    start.length >= LEAST_START &&
    whole.startsWith(start.slice(0, Math.max(LEAST_START, start.length - 1)));
  const isFound = (stem: string): boolean =>
    stems.some((other) => other === stem || begins(stem, other) || begins(other, stem));
  return words.map(stemOf).filter(isFound).length / (words.length || 1);
}
