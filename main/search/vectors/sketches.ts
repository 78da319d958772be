import type { Vector } from './vector';

/**
 * A sketch is a vector's signs alone, at one bit each. Sketches are small enough to keep in memory
 * and quick to scan, and they pick the few vectors that are worth reading and comparing in full.
 */

export function sketchOf(vector: Vector): Uint8Array {
  const sketch = new Uint8Array(sketchSize(vector));
  for (let at = 0; at < vector.length; at++) if (vector[at]! > 0) sketch[at >> 3]! |= 1 << (at & 7);
  return sketch;
}

/** Scores sketches by the sum of the query's values where their bits are set. */
export function sketchScorer(query: Vector): (sketch: Uint8Array) => number {
  const size = sketchSize(query);
  // For each byte of a sketch, the sum for each value of it.
  const sums = new Int16Array(size * 256);
  for (let byte = 0; byte < size; byte++) {
    for (let value = 1; value < 256; value++) {
      const bit = 31 - Math.clz32(value);
      const withoutBit = sums[byte * 256 + (value ^ (1 << bit))]!;
      sums[byte * 256 + value] = withoutBit + (query[byte * 8 + bit] ?? 0);
    }
  }
  return (sketch) => {
    let score = 0;
    for (let byte = 0; byte < size; byte++) score += sums[byte * 256 + sketch[byte]!]!;
    return score;
  };
}

/** Up to this many sketches are keyed by one byte, which misses next to nothing. */
const FEW_SKETCHES = 1000;
/** In a crowded bucket, each sketch meets only this many of those before it. */
const NEIGHBOURS = 24;
/** How far the share of differing bits may stray from the angle that it estimates. */
const SLACK = 0.08;
const BITS_SET = Uint8Array.from({ length: 256 }, (_, n) => n.toString(2).split('1').length - 1);

/**
 * The indexes of pairs that may have this cosine, each once. Sketches meet only where they share a
 * run of bits, so the work grows with their number and not with its square.
 */
export function* likelyPairs(sketches: Uint8Array[], least: number): Generator<[number, number]> {
  const size = sketches[0]?.length ?? 0;
  const maxDiffering = size * 8 * (Math.acos(least) / Math.PI + SLACK);
  const nextBits = sketches.length > FEW_SKETCHES ? 0xf : 0;
  const given = new Set<number>();
  for (let byte = 0; byte < size; byte++) {
    const buckets = new Map<number, number[]>();
    for (const [index, sketch] of sketches.entries()) {
      const band = sketch[byte]! | ((sketch[(byte + 1) % size]! & nextBits) << 8);
      const earlier = buckets.get(band) ?? [];
      for (const other of earlier) {
        const pair = other * sketches.length + index;
        if (!areWithin(sketch, sketches[other]!, maxDiffering) || given.has(pair)) continue;
        given.add(pair);
        yield [other, index];
      }
      if (earlier.push(index) > NEIGHBOURS) earlier.shift();
      buckets.set(band, earlier);
    }
  }
}

function areWithin(a: Uint8Array, b: Uint8Array, bits: number): boolean {
  let differing = 0;
  for (let at = 0; at < a.length; at++) differing += BITS_SET[a[at]! ^ b[at]!]!;
  return differing <= bits;
}

function sketchSize(vector: Vector): number {
  return Math.ceil(vector.length / 8);
}
