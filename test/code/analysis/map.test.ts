import { expect, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

const PROJECT = `
  //- kitchen/__init__.py
  //- kitchen/oven.py
  class Oven:
      def heat(self):
          pass
  //- kitchen/bake.py
  from kitchen.oven import Oven
  def bake():
      Oven().heat()
  //- test_bake.py
  from kitchen.bake import bake
  def test_bake():
      bake()
`;

test('the map has the files that define something, and tests on request', async () => {
  const { call } = await indexedProject(PROJECT);
  const paths = async (input) =>
    (await call('get_map', input)).communities.flatMap(({ files }) =>
      files.map((f) => f.file_path),
    );
  expect(await paths({})).toEqual(['kitchen/bake.py', 'kitchen/oven.py']);
  expect(await paths({ include_tests: true })).toContain('test_bake.py');
});

test('symbols and neighbours come on demand, and a file that has gone has none', async () => {
  const { call } = await indexedProject(PROJECT);
  const { files } = await call('get_map_symbols', { files: ['kitchen/oven.py', 'gone.py'] });
  expect(files).toMatchObject([
    { symbols: [{ name: 'Oven', lines: 3, children: [{ name: 'heat' }] }] },
    { symbols: [] },
  ]);
  const near = async (file_path, symbol) =>
    (await call('get_map_neighbours', { file_path, symbol })).results.map((n) => n.symbol.id);
  expect(await near('kitchen/bake.py')).toEqual(['kitchen/oven.py', 'test_bake.py']);
  expect(await near('kitchen/oven.py', 'kitchen/oven.py:Oven.heat')).toEqual([
    'kitchen/bake.py:bake',
  ]);
  expect(await near('gone.py')).toEqual([]);
});

test('churn counts the commits of each file, and is empty before the first', async () => {
  const root = scratchProject({ 'a b.py': 'A = 1\n', 'é.py': 'B = 1\n', 'notes.txt': '' });
  git(root, 'init', '--quiet');
  const { call } = await testEngine();
  await call('index_directory', { path: root, wait: true });
  expect((await call('get_map_churn')).files).toEqual([]);
  commitAll(root);
  writeFiles(root, { 'a b.py': 'A = 2\n' });
  commitAll(root);
  expect(Object.fromEntries((await call('get_map_churn')).files)).toEqual({
    'a b.py': 2,
    'é.py': 1,
  });
});
