import { expect, test } from 'vitest';
import { testEngine } from '../../support/engine';
import { commitAll, filesOf, git, writeFiles } from '../../support/scratch';
import { briefly, committed } from './support';

const SHOP = `
  //- tax.py
  def rate(land):
      return 1

  def rounding():
      return 2
  //- cart.py
  import tax

  def total():
      return tax.rate('de')

  def faulty():
      return tax.rate() + tax.never()
`;

test('each field is given, a mended use leaves, and old faults never enter', async () => {
  const shop = await committed(SHOP);
  shop.edit('tax.py', 'rate', 'share');
  const { broken, risk } = await shop.call('get_diff_impact');
  expect(broken).toEqual([
    {
      file_path: 'cart.py',
      line: 4,
      symbol_id: 'cart.py:total',
      target: 'tax.py:rate',
      cause: 'renamed',
      certainty: 'confirmed',
      now: 'share',
      message: 'rate was renamed to share',
    },
  ]);
  expect(risk.level).toBe('high');
  expect(await shop.text('get_diff_impact')).toContain('cart.py:4: rate was renamed to share');
  shop.edit('cart.py', "rate('de')", "share('de')");
  expect(await shop.broken()).toEqual([]);
});

test('a file that moves takes its old faults along', async () => {
  const shop = await committed(SHOP);
  git(shop.root, 'mv', 'cart.py', 'basket.py');
  expect(await shop.broken()).toEqual([]);
});

test('an older base, a restart and a patch that is not applied give the same answer', async () => {
  const shop = await committed(SHOP);
  const expected = ['cart.py:4 signature def rate(land, year)'];
  shop.edit('tax.py', 'land', 'land, year');
  const diff = `${git(shop.root, 'diff')}\n`;
  git(shop.root, 'checkout', '--quiet', '.');
  expect(await shop.broken({ diff })).toEqual(expected);

  shop.edit('tax.py', 'land', 'land, year');
  commitAll(shop.root);
  await shop.close();
  const engine = await testEngine({ home: shop.home });
  const broken = async (input) => (await engine.call('get_diff_impact', input)).broken.map(briefly);
  expect(await broken({})).toEqual([]);
  expect(await broken({ base: 'HEAD~1' })).toEqual(expected);
});

test.each([
  ['half-typed code', 'def rate(land, \n\ndef rounding(:\n'],
  [
    'conflict markers',
    '<<<<<<< HEAD\ndef rate(a, b):\n=======\ndef share():\n>>>>>>> other\n    return 1\n',
  ],
  ['binary data', '\0\0\0'],
])('%s raises no alarm, and is named as unchecked', async (_title, text) => {
  const shop = await committed(SHOP);
  writeFiles(shop.root, { 'tax.py': text, 'new.py': 'from tax import share\n' });
  expect(await shop.call('get_diff_impact')).toMatchObject({ broken: [], unchecked: ['tax.py'] });
});

test('a file that does not parse, or a changed manifest, hides no other break', async () => {
  const shop = await committed({ ...filesOf(SHOP), 'package.json': '{}' });
  writeFiles(shop.root, { 'draft.py': 'def draft(:\n', 'package.json': '{ "name": "shop" }' });
  shop.edit('tax.py', /def rate[^]*?1\n/, '');
  expect(await shop.call('get_diff_impact')).toMatchObject({
    broken: [{ line: 4, cause: 'removed', certainty: 'confirmed' }],
    unchecked: ['draft.py'],
  });
});

test('an unrelated history raises no alarm', async () => {
  const shop = await committed(SHOP);
  git(shop.root, 'checkout', '--quiet', '--orphan', 'other');
  git(shop.root, 'rm', '--quiet', '-rf', '.');
  writeFiles(shop.root, { 'tax.py': 'def levy():\n    return levy()\n' });
  commitAll(shop.root);
  expect(await shop.broken({ base: 'main' })).toEqual([]);
});
