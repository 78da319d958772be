import { byText, Tally } from '../../../../platform/collections';
import { fnv } from '../../../../platform/hash';
import { mapping, type Work } from '../../../../platform/slices';
import type { Statement } from './statement';

/** A memory, as the search for pairs sees it. */
export interface Subject {
  statement: Statement;
  tags: ReadonlySet<string>;
}

/** Pairs that share more than three tags are compared. */
export const MIN_SHARED_TAGS = 4;

/** In a crowded bucket, each is paired only with this many that follow it. */
const REACH = 6;
const WHOLE_BUCKET = 24;
const WORD_BANDS = 12;

type BucketKey = string | number;

/**
 * Finds the pairs that are worth comparing, in time that grows with the number of subjects and not
 * with its square. Each round sorts them into buckets that alike ones tend to share: by rare tags,
 * or by the least hashes of their words. A pair may come up in several rounds.
 */
export function* visitNeighbours(
  subjects: readonly Subject[],
  visit: (first: number, second: number) => void,
): Work<void> {
  const contents = subjects.map(({ statement }) => statement.content);
  const wordings = yield* mapping(contents, (content) => [...content].sort().join(' '));
  // In this order, the same wording comes together even in a crowded bucket.
  const order = [...subjects.keys()].sort((a, b) => byText(wordings[a]!, wordings[b]!));
  const hashes = yield* mapping(contents, (content) => [...content].map((word) => fnv(word)));

  const rounds: ((index: number) => BucketKey[])[] = [
    (index) => [wordings[index]!],
    rareTagsOf(subjects),
    ...Array.from({ length: WORD_BANDS }, (_, band) => (index: number) => [
      wordKeyOf(hashes[index]!, band),
    ]),
  ];
  for (const keysOf of rounds) {
    for (const bucket of yield* bucketsOf(order, keysOf)) {
      const reach = bucket.length <= WHOLE_BUCKET ? WHOLE_BUCKET : REACH;
      for (let at = 0; at < bucket.length - 1; at++) {
        const end = Math.min(bucket.length, at + 1 + reach);
        for (let next = at + 1; next < end; next++) visit(bucket[at]!, bucket[next]!);
        yield;
      }
    }
  }
}

function* bucketsOf(
  order: number[],
  keysOf: (index: number) => BucketKey[],
): Work<Iterable<number[]>> {
  const buckets = new Map<BucketKey, number[]>();
  for (const index of order) {
    for (const key of keysOf(index)) {
      const bucket = buckets.get(key);
      if (bucket) bucket.push(index);
      else buckets.set(key, [index]);
    }
    yield;
  }
  return buckets.values();
}

/** Two that share four tags still share one when each has lost its three commonest. */
function rareTagsOf(subjects: readonly Subject[]): (index: number) => string[] {
  const uses = new Tally<string>();
  for (const { tags } of subjects) for (const tag of tags) uses.add(tag);
  return (index) =>
    [...subjects[index]!.tags]
      .sort((a, b) => uses.of(b) - uses.of(a) || byText(a, b))
      .slice(MIN_SHARED_TAGS - 1);
}

/** MinHash: two texts agree on each half of the key as often as they share words. */
function wordKeyOf(hashes: readonly number[], band: number): number {
  return mixed(leastOf(hashes, 2 * band), band) ^ leastOf(hashes, 2 * band + 1);
}

function leastOf(hashes: readonly number[], seed: number): number {
  let least = Infinity;
  for (const hash of hashes) least = Math.min(least, mixed(hash, seed));
  return least;
}

function mixed(hash: number, seed: number): number {
  const once = Math.imul(hash ^ Math.imul(seed + 1, 0x9e3779b1), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 15), 0xc2b2ae35);
  return twice ^ (twice >>> 13);
}
