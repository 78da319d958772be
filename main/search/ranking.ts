/** One opinion on what matches, best first. */
export interface Ranking<Key> {
  /** It has no opinion on a place that is undefined. */
  keys: readonly (Key | undefined)[];
  weight: number;
}

/** The larger this is, the less the first few places of a ranking stand out. */
const RANK_OFFSET = 8;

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
  const roots = new Set(others.map(rootOf));
  return words.filter((word) => roots.has(rootOf(word))).length / words.length;
}

/** The `y` of `deploy` and the `s` of `class` are no endings, and `running` doubles a letter. */
const ENDING =
  /(?<=[a-z]{3})(?:ations?|at(?:e[ds]?|ing)|(?<=([bdgmnpt]))\1(?:ings?|ed)|(?<![aeiou])y(?:ing)?|ings?|ie[ds]|e[ds]?|(?<!s)s)$/;

/** Roughly the stem, and always the start of the word: `retr` for `retries` and `retry`. */
export function rootOf(word: string): string {
  return word.replace(ENDING, '');
}

/** How many items both sets have. */
export function sharedCount<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number {
  let count = 0;
  for (const item of a) if (b.has(item)) count++;
  return count;
}
