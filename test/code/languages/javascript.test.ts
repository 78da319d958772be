import { describe, expect, test } from 'vitest';
import { callsIn, edgesIn, outlineOf, resolveProject } from '../../support/resolve';

describe('symbols', () => {
  test('lists every kind, and gives overloads one symbol', async () => {
    const outline = await outlineOf(`
      //- a.ts
      export function parse(text: string): number;
      export function parse(text: string[]): number[];
      export function parse(text: any) { const inner = () => 1; }
      export const LIMIT = 3, tidy = (s) => s;
      interface Shape { area(): number; draw: () => void; size: number }
      type Id = string;
      enum Colour { Red }
      namespace Util { export function id() {} }
      export default class Box {
        @logged
        open() {}
        close = () => {};
      }
      const api = { get() {}, put: async () => {} };
    `);
    expect(outline).toEqual([
      'function parse 1-3',
      'function parse.inner 3-3',
      'constant LIMIT 4-4',
      'function tidy 4-4',
      'interface Shape 5-5',
      'method Shape.area 5-5',
      'method Shape.draw 5-5',
      'type Id 6-6',
      'enum Colour 7-7',
      'namespace Util 8-8',
      'function Util.id 8-8',
      'class Box 9-13',
      'method Box.open 10-11',
      'method Box.close 12-12',
      'constant api 14-14',
      'method api.get 14-14',
      'method api.put 14-14',
      'field Shape.size 5-5',
      'enum_member Colour.Red 7-7',
    ]);
  });

  test('keeps the signature, the doc comment and whether it is exported', async () => {
    const { facts } = await resolveProject(`
      //- a.ts
      /**
       * Adds tax.
       * @param net Before tax.
       */
      const gross = (net: number): number => net;
      // Not about the next line.

      function hidden() {}
      export { gross };
    `);
    expect(facts.get('a.ts').symbols.slice(1)).toMatchObject([
      { signature: 'const gross = (net: number): number', doc: 'Adds tax.', exported: true },
      { signature: 'function hidden()', doc: '', exported: false },
    ]);
  });

  test('reads variance and call signatures without semicolons', async () => {
    const { facts } = await resolveProject(`
      //- a.ts
      interface Box<in out A, out B> {}
      export const map: {
        <A>(f: A): Box<A, A>
        /** The other order. */
        <A>(self: A, f: A): Box<A, A>
      } = make()
    `);
    expect(facts.get('a.ts').problems).toEqual([]);
  });
});

describe('imports', () => {
  test('follows every spelling', async () => {
    const calls = await callsIn(`
      //- tax.ts
      export function rate() {}
      export default rate;
      //- all.ts
      export * from './tax.js';
      export * as tax from './tax';
      export { default as main } from './tax';
      //- use.ts
      import byDefault, { rate as renamed } from './tax';
      import * as whole from './tax';
      import { rate, tax, main } from './all';
      import old = require('./tax');
      byDefault(); renamed(); whole.rate(); rate(); tax.rate(); main(); old.rate();
      (await import('./tax')).rate();
      import('./tax').then(({ rate }) => rate());
    `);
    expect(calls).toEqual(Array(9).fill('use.ts -> tax.ts:rate'));
  });

  test('follows workspace packages and tsconfig paths to their source', async () => {
    const calls = await callsIn(`
      //- packages/math/package.json
      { "name": "@zoo/math", "exports": { ".": { "import": "./dist/index.js" }, "./*": "./src/*.ts" } }
      //- packages/math/src/index.ts
      export * from './clamp.js';
      //- packages/math/src/clamp.ts
      export function clamp() {}
      //- tsconfig.base.json
      { "compilerOptions": { "paths": { "#math/*": ["packages/math/src/*"], } } } // A comment.
      //- apps/two/tsconfig.json
      { "extends": "../../tsconfig.base.json" }
      //- apps/one/main.ts
      import { clamp } from '@zoo/math';
      import { clamp as deep } from '@zoo/math/clamp';
      clamp(); deep();
      //- apps/two/main.ts
      import { clamp } from '#math/index';
      clamp();
    `);
    expect(calls).toEqual([
      'apps/one/main.ts -> packages/math/src/clamp.ts:clamp',
      'apps/one/main.ts -> packages/math/src/clamp.ts:clamp',
      'apps/two/main.ts -> packages/math/src/clamp.ts:clamp',
    ]);
  });

  test('follows CommonJS and prototypes', async () => {
    const calls = await callsIn(`
      //- one.js
      function Dog() { this.sit(); }
      Dog.prototype.sit = function () {};
      module.exports = Dog;
      //- two.js
      exports.walk = function () { exports.rest(); };
      module.exports.rest = () => {};
      //- three.js
      const run = () => {};
      module.exports = { run, jump() {} };
      //- use.js
      const Dog = require('./one');
      const { walk } = require('./two');
      const three = require('./three');
      new Dog().sit(); walk(); three.run(); require('./three').jump();
    `);
    expect(calls).toEqual([
      'one.js:Dog -> one.js:Dog.sit',
      'two.js:walk -> two.js:rest',
      'use.js -> one.js:Dog',
      'use.js -> one.js:Dog.sit',
      'use.js -> three.js:jump',
      'use.js -> three.js:run',
      'use.js -> two.js:walk',
    ]);
  });

  test('tells a dependency from an alias that it cannot follow', async () => {
    const calls = await callsIn(`
      //- package.json
      { "dependencies": { "lodash": "4" } }
      //- use.js
      import { chunk } from 'lodash';
      import { join } from 'node:path';
      import { clamp as limit } from 'bundler-alias/math';
      chunk(); join(); limit();
    `);
    expect(calls).toEqual(['use.js -> ?clamp']);
  });

  test('lists a broken tsconfig, and ends on cycles of extends and exports', async () => {
    const { facts, unresolved } = await resolveProject(`
      //- tsconfig.json
      { "extends": "./tsconfig.json", "compilerOptions": { "paths": 7
      //- a.ts
      export * from './b';
      //- b.ts
      export * from './a';
      import { lost } from 'x';
      import { gone } from './a';
      gone();
    `);
    expect(facts.get('tsconfig.json').problems[0].message).toMatch(/Invalid JSON/);
    expect(unresolved).toMatchObject([{ name: 'gone' }]);
  });
});

describe('receivers', () => {
  test('keeps a call on an unknown receiver as unresolved, and respects shadowing', async () => {
    const calls = await callsIn(`
      //- a.js
      export class Oven { heat() {} }
      function light() {}
      function bake(o, light) { o.heat(); light(); }
      function clean() { { const light = 1; } light(); }
    `);
    expect(calls).toEqual(['a.js:bake -> ?heat', 'a.js:clean -> a.js:light']);
  });

  test('targets the declared type, which implementations override', async () => {
    const project = `
      //- a.ts
      interface Ringer { ring(): void }
      class Brass implements Ringer { constructor() {} ring() {} }
      class Gold extends Brass { constructor() { super(); } ring() { super.ring(); } }
      const toy: Ringer = { ring() {} };
      class Door {
        constructor(private bell: Ringer = new Brass()) {}
        open() { this.bell.ring(); }
      }
    `;
    expect(await callsIn(project)).toEqual([
      'a.ts:Door.constructor -> a.ts:Brass.constructor',
      'a.ts:Door.open -> a.ts:Ringer.ring',
      'a.ts:Gold.constructor -> a.ts:Brass.constructor',
      'a.ts:Gold.ring -> a.ts:Brass.ring',
    ]);
    expect(await edgesIn(project, 'overrides')).toEqual([
      'a.ts:Brass.ring -> a.ts:Ringer.ring',
      'a.ts:Gold.ring -> a.ts:Brass.ring',
      'a.ts:toy.ring -> a.ts:Ringer.ring',
    ]);
    expect(await edgesIn(project, 'implements')).toEqual(['a.ts:Brass -> a.ts:Ringer']);
    expect(await edgesIn(project, 'extends')).toEqual(['a.ts:Gold -> a.ts:Brass']);
  });

  test.each([
    ['a union with null', 'function use(o: Oven | null) { o?.heat() }'],
    ['an assertion', 'function use(o) { (o as Oven).heat() }'],
    ['an inferred return type', 'const get = () => new Oven(); function use() { get().heat() }'],
    ['a chain that returns this', 'function use(o: Oven) { o.on().on().heat() }'],
    ['destructuring', 'function use({ a: [o] }: { a: Oven[] }) { o.heat() }'],
    ['a loop', 'function use(m: Map<string, Oven>) { for (const [, o] of m) o.heat() }'],
    ['a callback', 'function use(ps: Pan[]) { ps.map(() => new Oven()).forEach((o) => o.heat()) }'],
    [
      'await',
      'async function get() { return new Oven() } async function use() { (await get()).heat() }',
    ],
    ['instanceof', 'function use(o: Pan) { if (!(o instanceof Oven)) return; o.heat() }'],
    [
      'a type guard',
      'declare function isOven(o): o is Oven; function use(o) { isOven(o) && o.heat() }',
    ],
    ['a constraint', 'function use<T extends Oven>(o: T) { o.heat() }'],
    [
      'a type argument',
      'declare function get<T>(c: new () => T): T; function use() { get(Oven).heat() }',
    ],
    [
      'a generic base',
      'class B<T> { x: T } class C extends B<Oven> {} function use(c: C) { c.x.heat() }',
    ],
    ['a type alias', 'type R<T> = { x: T }; function use(r: Readonly<R<Oven>>) { r.x.heat() }'],
    ['a getter', 'class K { get o() { return new Oven() } } function use() { new K().o.heat() }'],
    ['a later assignment', 'let o; function init() { o = new Oven() } function use() { o.heat() }'],
    [
      'an overload',
      'function g(): Pan; function g(n: 1): Oven; function g(n?) {} function use() { g(1).heat() }',
    ],
    [
      'a tag',
      "function use(u: { k: 'o'; x: Oven } | { k: 'p'; x: Pan }) { switch (u.k) { case 'o': u.x.heat() } }",
    ],
    [
      'a promised this',
      'function on(f: (this: Oven) => void) {} function use() { on(function () { this.heat() }) }',
    ],
    [
      'an expected result',
      'function m<T>(f: (x: T) => void): T[] {} const use: Oven[] = m((o) => o.heat())',
    ],
    ['a non-null operand', 'function use(o?: Oven) { return 1 - o!.heat() }'],
    ['a variable type', 'type F = (o: Oven) => void; const use: F = (o) => o.heat()'],
  ])('types a receiver by %s', async (_, code) => {
    const types = 'class Oven { heat() {} on() { return this } } class Pan { heat() {} }\n';
    const calls = await callsIn({ 'a.ts': types + code });
    expect(calls.filter((call) => call.endsWith('heat'))).toEqual(['a.ts:use -> a.ts:Oven.heat']);
  });

  test('takes types from doc comments in JavaScript', async () => {
    const calls = await callsIn(`
      //- oven.js
      export class Oven { heat() {} }
      //- use.js
      import { Oven } from './oven.js';
      /** @param {?Oven[]} ovens */
      const a = (ovens) => ovens[0].heat();
      /** @returns {import('./oven.js').Oven} */
      function get(cache) { return cache.oven; }
      /** @type {Map<string, Oven>} */
      const all = new Map();
      function b() { get().heat(); all.get('x').heat(); }
    `);
    expect(calls.filter((call) => call.endsWith('heat'))).toEqual(
      ['a', 'b', 'b'].map((caller) => `use.js:${caller} -> oven.js:Oven.heat`),
    );
  });

  test('gives each call in a chain the line of its own name', async () => {
    const { edges } = await resolveProject({
      'a.ts': 'class A { on() { return this } }\nnew A()\n  .on()\n  .on();',
    });
    expect(edges.filter(({ kind }) => kind === 'calls').map(({ line }) => line)).toEqual([2, 3, 4]);
  });
});

test('counts callbacks as references, JSX as calls and annotations as uses of types', async () => {
  const project = `
    //- a.tsx
    interface Props {}
    const tidy = (s) => s.trim();
    const Badge = memo(function Badge() { return <b />; });
    function List(props: Props) { return <div><Badge>{rows.map(tidy)}</Badge></div>; }
  `;
  expect(await edgesIn(project, 'references')).toEqual(['a.tsx:List -> a.tsx:tidy']);
  expect(await edgesIn(project, 'calls')).toEqual(['a.tsx:List -> a.tsx:Badge']);
  expect(await edgesIn(project, 'uses_type')).toEqual(['a.tsx:List -> a.tsx:Props']);
});
