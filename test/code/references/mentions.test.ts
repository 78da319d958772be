import { expect, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { scratchProject, writeFiles } from '../../support/scratch';

const SITE = `
  //- shop/models.py
  class Cart:
      def grand_total(self):
          """See grand_total."""
          return 1
      @property
      def weight(self):
          return 2
      def documented(self): pass
  class GiftCart(Cart):
      def grand_total(self):
          return 0
  class Bill:
      def grand_total(self): pass
  //- shop/views.py
  from shop.models import (
      Bill,
      Cart,
  )
  def show(anything):
      Cart().grand_total()  # grand_total
      Bill().grand_total()
      grand_total = 3
      return dict(grand_total=grand_total), anything.weight
  def kinds():
      first = Cart
      second = Cart
  //- tests/test_cart.py
  @patch("shop.models.Cart.grand_total")
  def test_it(): pass
  //- templates/cart.html
  <p>{{ cart.grand_total }}</p>
  <p>{{ my_grand_total }}</p>
  //- CHANGELOG.md
  Added grand_total and documented.
`;

test('mentions are the lines that no edge explains, the likeliest first', async () => {
  const engine = await indexedProject(SITE);
  const symbol = 'Cart.grand_total';
  const mentions = {
    total: 3,
    files: [
      { file_path: 'templates/cart.html', lines: [1] },
      { file_path: 'tests/test_cart.py', lines: [1] },
      { file_path: 'CHANGELOG.md', lines: [1] },
    ],
  };
  for (const name of ['get_symbol_context', 'analyze_relationships', 'get_impact']) {
    const input = { symbol, ...(name === 'analyze_relationships' && { relation: 'callers' }) };
    expect((await engine.call(name, input)).mentions).toEqual(mentions);
    expect(await engine.text(name, input)).toContain('3 more lines: templates/cart.html:1');
  }

  const diff =
    '--- a/shop/models.py\n+++ b/shop/models.py\n@@ -2,1 +2,1 @@\n-    def grand_total(self):\n+    def sum(self):\n';
  expect((await engine.call('get_diff_impact', { diff })).mentions).toEqual(mentions);
});

test('risk is low, and code is dead, only if nothing that could run mentions it', async () => {
  const engine = await indexedProject(SITE);
  const riskOf = async (symbol) => (await engine.call('get_impact', { symbol })).risk.level;
  const dead = async () => (await engine.call('find_dead_code')).results.map(({ name }) => name);

  expect(await riskOf('documented')).toBe('low');
  expect(await riskOf('Cart.weight')).toBe('unknown');
  expect(await riskOf('GiftCart')).not.toBe('low');
  expect(await dead()).toContain('documented');

  writeFiles(engine.root, { 'jobs.yml': 'nightly: shop.models.Cart.documented\n' });
  expect(await riskOf('documented')).toBe('unknown');
  expect(await dead()).not.toContain('documented');
});

test('references are all that a rename must touch, and nothing known to be something else', async () => {
  const engine = await indexedProject(SITE);
  const linesOf = async (symbol, page = {}) => {
    const { results } = await engine.call('find_references', { symbol, ...page });
    return results.map((each) => `${each.file_path}:${each.line} ${each.role} ${each.certainty}`);
  };
  expect(await linesOf('Cart.grand_total')).toEqual([
    'shop/models.py:2 definition confirmed',
    'shop/models.py:10 override confirmed',
    'shop/views.py:6 call confirmed',
    'templates/cart.html:1 text possible',
    'tests/test_cart.py:1 text possible',
    'CHANGELOG.md:1 text possible',
  ]);
  expect(await linesOf('Cart', { offset: 1, limit: 5 })).toEqual([
    'shop/models.py:9 type confirmed',
    'shop/views.py:3 import confirmed',
    'shop/views.py:6 call confirmed',
    'shop/views.py:11 read confirmed',
    'shop/views.py:12 read confirmed',
  ]);
  expect(await engine.call('find_references', { symbol: 'Cart.weight', limit: 1 })).toMatchObject({
    total: 2,
    results: [{ text: 'def weight(self):' }],
  });
});

test('a construction, an aliased import and an overridden setting are references', async () => {
  const engine = await indexedProject(`
    //- lib/cart.js
    class Cart { constructor() {} }
    function parse() { return new Cart(); }
    module.exports = { parse };
    //- app.js
    const cart = require('shop/cart');
    cart.parse();
    JSON.parse('1');
    //- settings.py
    SITE_ROOT = ''
    //- test_site.py
    override_settings(SITE_ROOT='/')
  `);
  const linesOf = async (symbol) =>
    (await engine.call('find_references', { symbol })).results.map((at) => at.text);
  expect(await linesOf('Cart')).toContain('function parse() { return new Cart(); }');
  expect((await linesOf('parse')).slice(2)).toEqual(['cart.parse();']);
  expect(await linesOf('SITE_ROOT')).toHaveLength(2);
});

test('templates of any framework keep their handlers alive', async () => {
  const engine = await indexedProject(`
    //- Cart.razor
    <button @onclick="EmptyCart">Empty</button>
    //- Main.xaml
    <Button Click="OnPay"/>
    //- Cart.cs
    public partial class Cart {
      private void EmptyCart() {}
      private void OnPay() {}
      private void Forgotten() {}
    }
    //- cart.ts
    @Component({ template: '<button (click)="clearAll()">x</button>' })
    export class CartComponent {
      clearAll() {}
    }
  `);
  expect((await engine.call('find_dead_code')).results).toMatchObject([{ name: 'Forgotten' }]);
  const callers = { symbol: 'clearAll', relation: 'callers' };
  expect((await engine.call('analyze_relationships', callers)).results).toMatchObject([
    { name: 'CartComponent', line: 1 },
  ]);
});

test('a common name gives a count, and few files', async () => {
  const pages = Array.from({ length: 30 }, (_, n) => [`${n}.html`, '{{ x.title }}\n'.repeat(20)]);
  const engine = await indexedProject({
    'a.py': 'def title(): pass\n',
    ...Object.fromEntries(pages),
  });
  const { mentions } = await engine.call('get_symbol_context', { symbol: 'title' });
  expect(mentions.total).toBe(600);
  expect(mentions.files.flatMap(({ lines }) => lines)).toHaveLength(50);
});

test('skipped files and broken code are searched, and what cannot be is said', async () => {
  const engine = await indexedProject({
    'a.py': 'def big(): pass\ndef broken(): pass\ndef alone(): pass\n',
    'huge.py': `import a\na.big()\n${'# padding\n'.repeat(200)}`,
    'half.py': 'def half(:\n    ) broken ( = \n',
  });
  await engine.call('update_settings', { settings: { max_file_bytes: 1024 } });
  const dead = await engine.call('find_dead_code');
  expect(dead.results.map(({ name }) => name).filter((name) => name !== 'half')).toEqual(['alone']);
  expect(await engine.text('find_dead_code')).toContain('huge.py (too large)');
  expect(await engine.call('get_impact', { symbol: 'big' })).toMatchObject({
    risk: { level: 'unknown' },
    mentions: { files: [{ file_path: 'huge.py', lines: [2] }] },
  });

  writeFiles(engine.root, { 'odd.py': Buffer.from('alone()\n'.repeat(9), 'utf16le') });
  expect((await engine.call('get_impact', { symbol: 'alone' })).risk.level).toBe('unknown');
});

test('an answer says that its repository is paused or stale', async () => {
  const root = scratchProject({ 'a.py': 'def alone(): pass\n' });
  const engine = await testEngine();
  const impact = () => engine.call('get_impact', { symbol: 'alone' });
  await engine.call('index_directory', { path: root, wait: true, watch: false });
  expect(await impact()).toMatchObject({ risk: { level: 'low' } });
  writeFiles(root, { 'b.py': 'x = 1\n' });
  expect(await impact()).toMatchObject({ freshness: 'stale', risk: { level: 'unknown' } });

  await engine.call('watch_directory', { path: root });
  expect(await impact()).not.toHaveProperty('freshness');
  await engine.call('pause_watching');
  expect(await engine.text('find_symbol', { name: 'alone' })).toContain('paused');
});

test('a name that was cut short is not taken for one that nothing mentions', async () => {
  const name = 'total'.padEnd(300, 'x');
  const engine = await indexedProject({
    'a.py': `def ${name}(): pass\n`,
    'page.html': `{{ ${name} }}\n`,
  });
  const [{ id }] = (await engine.call('get_file_outline', { file_path: 'a.py' })).results;
  expect((await engine.call('get_impact', { symbol: id })).risk.level).toBe('unknown');
});
