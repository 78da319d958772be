import { expect, test } from 'vitest';
import { MEASURES } from '../../../main/code/analysis/centrality/measures';
import { indexedProject } from '../../support/engine';

const PROJECT = `
  //- app.py
  def ground(): pass
  def store(): ground()
  def load(): ground()
  def bridge():
      store()
      load()
  def a(): bridge()
  def b(): bridge()
  def idol(): pass
  //- test_app.py
  from app import idol
  ${Array.from({ length: 12 }, (_, n) => `def test_${n}(): idol()`).join('\n  ')}
`;

test('each method finds its own kind of centre, with tests left out unless asked for', async () => {
  const { call } = await indexedProject(PROJECT);
  const ranked = (input) => call('find_central_symbols', input);
  const first = async (input) => (await ranked(input)).results[0];
  expect(await first({})).toMatchObject({ name: 'ground' });
  expect(await first({ method: 'degree' })).toMatchObject({ name: 'bridge', score: 4 });
  expect(await first({ method: 'betweenness' })).toMatchObject({ name: 'bridge', score: 6 });
  expect(await first({ include_tests: true })).toMatchObject({ name: 'idol' });
  expect((await ranked({})).total).toBe(7);
  expect((await ranked({ include_tests: true })).total).toBe(19);
});

test('PageRank adds up to one, also where links run out', () => {
  const ranks = MEASURES.pagerank([[1], [2], [], [2]]);
  expect(ranks.reduce((sum, rank) => sum + rank)).toBeCloseTo(1);
});

test('sampled betweenness is the same each time, and near the exact figure', () => {
  const spokes = 10_000;
  const links = [[1], [], ...Array.from({ length: spokes }, () => [0])];
  const names = links.map((_, node) => `node${node}`);
  const scores = MEASURES.betweenness(links, names);
  expect(scores[0] / spokes).toBeCloseTo(1, 2);
  expect(MEASURES.betweenness(links, names)).toEqual(scores);
});
