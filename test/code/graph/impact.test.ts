import { describe, expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { briefly, failureOf, idsOf } from './answers';

const SHOP = `
  //- rates.ts
  export interface Rate { percent: number }
  /** The tax on an amount. */
  export function tax(rate: Rate) { return round(rate.percent); }
  function round(n: number) { return n; }
  //- cart.ts
  import { tax } from './rates';
  export function total() { return tax({ percent: 1 }); }
  //- checkout.ts
  import { total } from './cart';
  export function pay() { return total(); }
  //- cart.test.ts
  import { total } from './cart';
  export function checksTotal() { total(); }
`;

describe('get_impact', () => {
  test('lists dependents by distance, with files, tests and a risk', async () => {
    const { call, text } = await indexedProject(SHOP);
    expect(await call('get_impact', { symbol: 'tax' })).toMatchObject({
      results: [
        { name: 'total', distance: 1 },
        { name: 'pay', distance: 2 },
        { name: 'checksTotal', distance: 2 },
      ],
      files: ['cart.ts', 'checkout.ts', 'cart.test.ts'],
      tests: [{ name: 'checksTotal' }],
      test_files: ['cart.test.ts'],
      risk: { level: 'low' },
    });
    expect((await call('get_impact', { symbol: 'tax', depth: 1 })).total).toBe(1);
    expect(await text('get_impact', { symbol: 'tax' })).toContain('Tests to run (1): cart.test.ts');
  });

  test('gives a reason also where only tests reach the symbol', async () => {
    const { call } = await indexedProject({
      'tax.py': 'def tax(): ...',
      'test_tax.py': 'from tax import tax\ndef test_tax(): tax()',
    });
    const { risk } = await call('get_impact', { symbol: 'tax' });
    expect(risk.reasons).toEqual([expect.stringContaining('only tests')]);
  });

  test('goes downstream, and refuses any other direction', async () => {
    const { call } = await indexedProject(SHOP);
    const { results } = await call('get_impact', { symbol: 'total', direction: 'downstream' });
    expect(briefly(results)).toEqual(['rates.ts:tax', 'rates.ts:round', 'rates.ts:Rate uses_type']);
    const error = await failureOf(call('get_impact', { symbol: 'tax', direction: 'sideways' }));
    expect(error.message).toContain('upstream, downstream');
  });

  test('never calls the risk low while a call of the name is unresolved', async () => {
    const files = { 'bake.js': 'function bake(o) { o.heat() }' };
    for (const name of ['A', 'B', 'C', 'D']) files[`${name}.js`] = `class ${name} { heat() {} }`;
    const { call, text } = await indexedProject(files);
    for (const symbol of ['A.heat', 'D.heat']) {
      for (const possible of ['likely', 'all', 'none']) {
        expect((await call('get_impact', { symbol, possible })).risk.level).toBe('unknown');
      }
      expect(await text('get_impact', { symbol })).not.toMatch(/unused|\blow\b|nothing/i);
    }
  });

  test('reaches the users of an interface from an implementation', async () => {
    const { call } = await indexedProject(`
      //- bell.ts
      export interface Ringer { ring(): void }
      export class Brass implements Ringer { ring() {} }
      export class Door { constructor(private r: Ringer) {} open() { this.r.ring(); } }
    `);
    expect((await call('get_impact', { symbol: 'Brass.ring' })).results).toMatchObject([
      { id: 'bell.ts:Door.open', via: 'interface', through: 'bell.ts:Ringer.ring' },
    ]);
  });

  test('covers the members of a class and the symbols of a file', async () => {
    const { call } = await indexedProject(`
      //- kettle.py
      class Kettle:
          def __init__(self): pass
          def boil(self): pass
      //- tea.py
      from kettle import Kettle
      def make(): return Kettle()
      def brew(): make().boil()
    `);
    const affected = async (symbol) =>
      idsOf((await call('get_impact', { symbol, depth: 1 })).results);
    expect(await affected('Kettle')).toEqual(['tea.py:make', 'tea.py:brew']);
    expect(await affected('kettle.py')).toEqual(['tea.py:make', 'tea.py:brew', 'tea.py']);
  });

  test('goes on from a guess at a rare name, but not from one at a common name', async () => {
    const getters = ['A', 'B', 'C', 'D'].map((name) => `class ${name} { get() {} }\n`);
    const { call } = await indexedProject({
      'a.js': `${getters.join('')}class Oven { heat() {} }`,
      'b.js': 'function use(x) { x.get(); x.heat(); }\nfunction main() { use(); }',
    });
    const affected = async (symbol) => idsOf((await call('get_impact', { symbol })).results);
    expect(await affected('Oven.heat')).toEqual(['b.js:use', 'b.js:main']);
    expect(await affected('A.get')).toEqual(['b.js:use']);
  });

  test('prefers a longer confirmed way to a shorter guess', async () => {
    const { call } = await indexedProject(`
      //- a.py
      class Job:
          def work(self): pass
      def direct(): Job().work()
      def both(other):
          other.work()
          direct()
    `);
    expect((await call('get_impact', { symbol: 'work' })).results).toMatchObject([
      { name: 'direct', distance: 1 },
      { name: 'both', distance: 2, certainty: 'confirmed' },
    ]);
  });
});

describe('get_symbol_context', () => {
  test('joins what the graph knows of one symbol', async () => {
    const { call, text } = await indexedProject(SHOP);
    expect(await call('get_symbol_context', { symbol: 'tax' })).toMatchObject({
      symbol: { id: 'rates.ts:tax' },
      doc: 'The tax on an amount.',
      callers: [{ name: 'total' }],
      callees: [{ name: 'round' }],
      types: [{ name: 'Rate' }],
      tests: [{ name: 'checksTotal' }],
    });
    expect(await text('get_symbol_context', { symbol: 'tax' })).toContain('cart.ts:total L2');
  });
});

describe('find_dependency_path', () => {
  test('gives each hop with its line, and points out a path the other way', async () => {
    const { call } = await indexedProject(SHOP);
    const { results } = await call('find_dependency_path', { from: 'pay', to: 'round' });
    expect(results.map(({ hops }) => hops.map((hop) => `${hop.file_path}:${hop.line}`))).toEqual([
      ['checkout.ts:2', 'cart.ts:2', 'rates.ts:3'],
    ]);
    expect(await call('find_dependency_path', { from: 'round', to: 'pay' })).toMatchObject({
      total: 0,
      reverse_exists: true,
    });
    const short = await call('find_dependency_path', { from: 'pay', to: 'round', depth: 2 });
    expect(short.total).toBe(0);
  });

  test('prefers a confirmed path, and offers the shorter guess', async () => {
    const { call } = await indexedProject({
      'a.py':
        'class Job:\n    def work(self): pass\ndef direct(): Job().work()\ndef both(x): x.work(); direct()\n',
    });
    const input = { from: 'both', to: 'work' };
    expect(await call('find_dependency_path', input)).toMatchObject({
      results: [{ certainty: 'confirmed', hops: [{ line: 4 }, { line: 3 }] }],
      shorter_possible: true,
    });
    const { results } = await call('find_dependency_path', { ...input, prefer: 'shortest' });
    expect(results).toMatchObject([{ certainty: 'possible', hops: [{ line: 4 }] }]);
  });

  test('counts every shortest path, and pages through them', async () => {
    const levels = Array.from({ length: 10 }, (_, n) =>
      ['a', 'b'].map((side) => `def ${side}${n}(): a${n + 1}(); b${n + 1}()\n`).join(''),
    );
    const { call } = await indexedProject({
      'x.py': `${levels.join('')}def a10(): pass\ndef b10(): pass\n`,
    });
    const input = { from: 'a0', to: 'a10' };
    const { results, total } = await call('find_dependency_path', { ...input, limit: 600 });
    expect(total).toBe(512);
    expect(new Set(results.map(({ symbols }) => idsOf(symbols).join())).size).toBe(512);
    const page = await call('find_dependency_path', { ...input, offset: 511 });
    expect(page.results).toEqual(results.slice(511));
  });
});
