/** How alike two sources are, by the words in them. */
import { sumOf, Tally } from '../platform/collections';

export type Words = Tally<string>;

export const LIKE_UNDER_SAME_NAME = 0.5;
export const LIKE_UNDER_ANOTHER_NAME = 0.7;
/** Fewer words than this are alike by chance. */
const FEWEST_TELLING_WORDS = 12;

export function wordsIn(source: string): Words {
  const words = new Tally<string>();
  for (const word of source.match(/[\p{L}\p{N}_]+/gu) ?? []) words.add(word);
  return words;
}

export function areTelling(words: Words): boolean {
  return sizeOf(words) >= FEWEST_TELLING_WORDS;
}

/** The share of their words that two sources have in common. */
export function likenessOf(ours: Words, theirs: Words): number {
  let shared = 0;
  for (const [word, count] of ours) shared += Math.min(count, theirs.of(word));
  return (2 * shared) / Math.max(1, sizeOf(ours) + sizeOf(theirs));
}

function sizeOf(words: Words): number {
  return sumOf(words.values(), (count) => count);
}
