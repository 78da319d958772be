import type { Vector } from './vector';

/**
 * A sketch is a vector's signs alone, at one bit each. Sketches are small enough to keep in memory
 * and quick to scan, and they pick the few vectors that are worth reading and comparing in full.
 */

/** The sketches of these vectors, one after another. */
export function sketchesOf(vectors: readonly Vector[]): Uint8Array {
  const size = sketchSize(vectors[0]);
  const sketches = new Uint8Array(vectors.length * size);
  vectors.forEach((vector, index) => {
    for (let at = 0; at < vector.length; at++) {
      if (vector[at]! > 0) sketches[index * size + (at >> 3)]! |= 1 << (at & 7);
    }
  });
  return sketches;
}

/** Keeps the `count` keys whose sketches are nearest to a query, of all that it is offered. */
export class Shortlist<Key> {
  private readonly size: number;
  /** For each byte of a sketch and each value of it, the query's sum over the bits that are set. */
  private readonly sums: Int16Array;
  private best: { key: Key; score: number }[] = [];
  private threshold = -Infinity;

  constructor(
    query: Vector,
    private readonly count: number,
  ) {
    this.size = sketchSize(query);
    this.sums = new Int16Array(this.size * 256);
    for (let byte = 0; byte < this.size; byte++) {
      for (let value = 1; value < 256; value++) {
        const bit = 31 - Math.clz32(value);
        const withoutBit = this.sums[byte * 256 + (value ^ (1 << bit))]!;
        this.sums[byte * 256 + value] = withoutBit + (query[byte * 8 + bit] ?? 0);
      }
    }
  }

  offer(key: Key, sketches: Uint8Array, index: number): void {
    const { size, sums } = this;
    let score = 0;
    for (let byte = 0; byte < size; byte++) {
      score += sums[byte * 256 + sketches[index * size + byte]!]!;
    }
    if (score <= this.threshold) return;
    if (this.best.push({ key, score }) < 2 * this.count) return;
    this.trim();
    this.threshold = this.best.at(-1)!.score;
  }

  keys(): Key[] {
    this.trim();
    return this.best.map(({ key }) => key);
  }

  private trim(): void {
    this.best = this.best.sort((a, b) => b.score - a.score).slice(0, this.count);
  }
}

function sketchSize(vector: Vector | undefined): number {
  return Math.ceil((vector?.length ?? 0) / 8);
}
