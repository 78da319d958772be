import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Shortlist } from '../../main/search/vectors/shortlist';
import { likelyPairs, sketchOf, sketchScorer } from '../../main/search/vectors/sketches';
import { similarity, toVector } from '../../main/search/vectors/vector';
import { VectorCache } from '../../main/search/vectors/vector-cache';
import { fakeClock } from '../support/fake-clock';
import { scratchFolder } from '../support/scratch';

const DAY_MS = 24 * 60 * 60 * 1000;

test('a vector keeps its direction at a byte for each dimension', () => {
  const vector = (...values) => toVector(Float32Array.from(values));
  expect(similarity(vector(0.03, 0.04), vector(400, 300))).toBeCloseTo(0.96, 2);
  expect(similarity(vector(0, 0), vector(1, 0))).toBe(0);
});

test('a shortlist keeps the vectors whose signs agree most with the query', () => {
  const vector = fc.int8Array({ minLength: 21, maxLength: 21 });
  const vectors = fc.array(vector, { maxLength: 60, size: 'max' });
  const property = fc.property(vector, vectors, (query, all) => {
    const scores = all.map((each) => query.reduce((sum, x, at) => sum + (each[at] > 0 ? x : 0), 0));
    const shortlist = new Shortlist<number>(5);
    const scoreOf = sketchScorer(query);
    all.forEach((each, index) => shortlist.offer(index, scoreOf(sketchOf(each))));
    const best = scores.toSorted((a, b) => b - a).slice(0, 5);
    expect(shortlist.keys().map((index) => scores[index])).toEqual(best);
  });
  fc.assert(property, { seed: 1 });
});

test('likely pairs are the near copies among many vectors, each once', () => {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 - 0.5;
  const originals = Array.from({ length: 1200 }, () => Float32Array.from({ length: 384 }, random));
  const copies = originals.slice(0, 20).map((values) => values.map((x) => x + random() / 3));
  const sketches = [...originals, ...copies].map((values) => sketchOf(toVector(values)));
  const pairs = [...likelyPairs(sketches, 0.85)].sort(([a], [b]) => a - b);
  expect(pairs).toEqual(copies.map((_, index) => [index, originals.length + index]));
});

test('the cache forgets only what has long gone unused', () => {
  const clock = fakeClock();
  const cache = new VectorCache(join(scratchFolder(), 'vectors.db'), clock, console);
  onTestFinished(() => cache.close());
  const [used, unused] = [Buffer.from('a'), Buffer.from('b')];
  cache.put([used, unused].map((hash) => [hash, Int8Array.of(-1, 2)]));
  clock.advance(100 * DAY_MS);
  cache.get(used);
  cache.forgetUnused();
  expect([cache.get(used), cache.get(unused)]).toEqual([Int8Array.of(-1, 2), undefined]);
});
