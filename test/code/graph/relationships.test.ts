import { describe, expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { briefly, failureOf, related } from './answers';

describe('callers', () => {
  test('lists a caller once, with every site', async () => {
    const project = await indexedProject(`
      //- a.py
      def tax():
          return tax()

      def total():
          tax()
          tax()
    `);
    const answer = await project.call('analyze_relationships', {
      symbol: 'tax',
      relation: 'callers',
    });
    expect(answer).toMatchObject({
      total: 2,
      confirmed: 2,
      results: [
        { name: 'tax', line: 2 },
        { name: 'total', certainty: 'confirmed', line: 5, lines: [5, 6] },
      ],
    });
  });

  test('leaves out a call of the same name on something else', async () => {
    const project = await indexedProject(`
      //- shelf.py
      def pop(): ...
      //- use.py
      import shelf
      def a(): shelf.pop()
      def b(xs): list(xs).pop()
    `);
    expect(await related(project, 'shelf.pop', 'callers')).toEqual(['use.py:a']);
  });

  test('shows a call on an unknown receiver as possible, within its language', async () => {
    const project = await indexedProject(`
      //- oven.js
      export class Oven { heat() {} }
      export function outer() { function heat() {} }
      //- bake.ts
      function bake(o) {
        o.heat();
      }
      //- stove.py
      def cook(o): o.heat()
    `);
    const input = { symbol: 'Oven.heat', relation: 'callers' };
    expect(await project.call('analyze_relationships', input)).toMatchObject({
      confirmed: 0,
      possible: 1,
      results: [{ id: 'bake.ts:bake', certainty: 'possible', line: 2 }],
    });
    expect(await related(project, 'bake', 'callees')).toEqual(['oven.js:Oven.heat possible']);
    expect(
      await project.call('analyze_relationships', { ...input, possible: 'none' }),
    ).toMatchObject({ total: 0, unresolved_calls: 1 });
  });

  test('caps and ranks guesses, and still tells the others of the call', async () => {
    const kind = (name) => `class ${name}:\n    def run(self): pass\n`;
    const project = await indexedProject({
      'app/main.py': `import far.known\n${kind('Own')}def go(job): job.run()\n`,
      'app/near.py': kind('Near'),
      'app/test_near.py': kind('Tested'),
      'far/known.py': kind('Known'),
      'far/other.py': kind('Other'),
      'far/used.py': `${kind('Used')}def use(): Used().run()\n`,
    });
    expect(await related(project, 'go', 'callees')).toEqual([
      'app/main.py:Own.run possible',
      'far/known.py:Known.run possible',
      'app/near.py:Near.run possible',
    ]);
    expect(await related(project, 'Other.run', 'callers')).toEqual(['app/main.py:go possible']);

    const input = { symbol: 'Used.run', relation: 'callers' };
    expect(await project.text('analyze_relationships', input)).toContain('1 other call of this');
    expect(await related(project, 'Used.run', 'callers', { possible: 'all' })).toEqual([
      'far/used.py:use',
      'app/main.py:go possible',
    ]);
  });

  test('counts callbacks, JSX and construction as uses', async () => {
    const project = await indexedProject(`
      //- view.tsx
      const tidy = (s) => s.trim();
      function Badge() { return null; }
      export function Page(rows) { return <div><Badge />{rows.map(tidy)}</div>; }
      //- kitchen.py
      class Kettle:
          def __init__(self): pass
      class Urn(Kettle): pass
      def tea(): Kettle()
      def party(): Urn()
    `);
    expect(await related(project, 'tidy', 'callers')).toEqual(['view.tsx:Page references']);
    expect(await related(project, 'Badge', 'callers')).toEqual(['view.tsx:Page']);
    expect(await related(project, 'Kettle', 'callers')).toEqual(['kitchen.py:tea']);
    expect(await related(project, 'Kettle.__init__', 'callers')).toEqual([
      'kitchen.py:tea',
      'kitchen.py:party via inherited_constructor',
    ]);
  });

  test('includes calls through an interface or a base, but not super calls', async () => {
    const project = await indexedProject(`
      //- bell.ts
      export interface Ringer { ring(): void }
      export class Brass implements Ringer { ring() {} }
      export class Loud extends Brass { ring() { super.ring(); } }
      export class Soft extends Brass { ring() { super.ring(); } }
      export function open(r: Ringer) { r.ring(); }
      export function polish(b: Brass) { b.ring(); }
    `);
    expect(await related(project, 'Loud.ring', 'callers')).toEqual([
      'bell.ts:open possible via interface',
      'bell.ts:polish possible via override',
    ]);
    expect(await related(project, 'open', 'callees')).toEqual(['bell.ts:Ringer.ring']);
  });

  test('goes deeper on request, and a guess on the way taints what lies beyond', async () => {
    const project = await indexedProject(`
      //- a.py
      class Job:
          def work(self): leaf()
      def leaf(): pass
      def guess(job): job.work()
      def top(): guess(None)
    `);
    const input = { symbol: 'leaf', relation: 'callers', depth: 3 };
    const { results } = await project.call('analyze_relationships', input);
    expect(briefly(results)).toEqual(['a.py:Job.work', 'a.py:guess possible', 'a.py:top possible']);
    expect(results[2]).toMatchObject({ distance: 3, reached_from: 'a.py:guess' });

    const error = await failureOf(project.call('analyze_relationships', { ...input, depth: 16 }));
    expect(error).toMatchObject({ code: 'invalid_params', field: 'depth' });
    expect(error.fix).toContain('max_traversal_depth');
  });
});

describe('other relations', () => {
  const ZOO = `
    //- animal.ts
    export class Animal { speak() {} }
    export class Bird extends Animal { speak() {} }
    export class Fish extends Animal { speak() {} }
    export class Owl extends Bird { speak() {} }
    //- keeper.ts
    import { Bird } from './animal';
    export function feed(bird: Bird) {}
    //- vet.ts
    import * as zoo from './animal';
    export function treat() { return new zoo.Fish(); }
  `;

  test('hierarchy and overrides go up and down, but not across', async () => {
    const project = await indexedProject(ZOO);
    const input = { symbol: 'Bird', relation: 'hierarchy', depth: 5 };
    expect((await project.call('analyze_relationships', input)).results).toMatchObject([
      { name: 'Animal', direction: 'outgoing' },
      { name: 'Owl', direction: 'incoming' },
    ]);
    expect(await related(project, 'Bird.speak', 'overrides', { depth: 5 })).toEqual([
      'animal.ts:Animal.speak overrides',
      'animal.ts:Owl.speak overrides',
    ]);
  });

  test('imports and importers work for a file and for a symbol', async () => {
    const project = await indexedProject(ZOO);
    const imported = ['animal.ts imports', 'animal.ts:Bird imports'];
    expect(await related(project, 'keeper.ts', 'imports')).toEqual(imported);
    expect(await related(project, 'feed', 'imports')).toEqual(imported);
    expect(await related(project, 'animal.ts', 'importers')).toEqual([
      'keeper.ts imports',
      'vet.ts imports',
    ]);
    expect(await related(project, 'Bird', 'importers')).toEqual(['keeper.ts imports']);
    expect(await related(project, 'Fish', 'importers')).toEqual(['vet.ts imports']);
  });

  test('type_usages marks how each one uses the type', async () => {
    expect(await related(await indexedProject(ZOO), 'Bird', 'type_usages')).toEqual([
      'animal.ts:Owl extends',
      'keeper.ts:feed uses_type',
    ]);
  });
});
