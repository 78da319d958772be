import { describe, expect, test } from 'vitest';
import { callsIn, edgesIn, outlineOf, resolveProject } from '../../support/resolve';

describe('symbols', () => {
  test('lists definitions with their decorators, and joins a property with its setter', async () => {
    const outline = await outlineOf(`
      //- shop.py
      LIMIT = 3
      Ids = list[int]
      double = lambda n: n * 2
      class Cart:
          @property
          def total(self):
              def add(a, b): ...
          @total.setter
          def total(self, value): ...
          # A trailing comment is not part of the class.

      LIMIT = 4
    `);
    expect(outline).toEqual([
      'constant LIMIT 1-1',
      'type Ids 2-2',
      'function double 3-3',
      'class Cart 4-9',
      'method Cart.total 5-9',
      'function Cart.total.add 7-7',
    ]);
  });

  test('keeps the signature, the docstring and whether a name is public', async () => {
    const { facts } = await resolveProject(`
      //- pay.py
      """Payments."""
      async def charge(
          card: Card,  # on file
          cents: int = 0,
      ) -> Receipt:
          """Take money
          from a card.

          Details.
          """
      def _round(): ...
    `);
    expect(facts.get('pay.py').symbols).toMatchObject([
      { doc: 'Payments.' },
      {
        signature: 'async def charge(card: Card, cents: int = 0) -> Receipt',
        doc: 'Take money from a card.',
        exported: true,
      },
      { name: '_round', exported: false },
    ]);
  });
});

describe('imports', () => {
  test('follows every spelling', async () => {
    const calls = await callsIn(`
      //- farm/__init__.py
      //- farm/barn.py
      def feed(): ...
      //- farm/near.py
      from .barn import feed
      feed()
      //- a.py
      import farm.barn
      farm.barn.feed()
      //- b.py
      import farm.barn as b
      b.feed()
      //- c.py
      from farm import barn as b
      b.feed()
      //- d.py
      from farm.barn import feed as f
      f()
      //- e.py
      from farm.barn import *
      feed()
    `);
    const callers = ['a.py', 'b.py', 'c.py', 'd.py', 'e.py', 'farm/near.py'];
    expect(calls).toEqual(callers.map((caller) => `${caller} -> farm/barn.py:feed`));
  });

  test('finds src layouts, re-exports and packages without __init__.py', async () => {
    const calls = await callsIn(`
      //- libs/mill/src/mill/__init__.py
      from . import stone
      from .stone import grind as grind
      //- libs/mill/src/mill/stone.py
      def grind(): ...
      //- tools/sift.py
      def shake(): ...
      //- tests/test_it.py
      import mill
      from mill import stone
      from tools.sift import shake
      def test():
          mill.grind()
          stone.grind()
          shake()
    `);
    expect(calls).toEqual([
      'tests/test_it.py:test -> libs/mill/src/mill/stone.py:grind',
      'tests/test_it.py:test -> libs/mill/src/mill/stone.py:grind',
      'tests/test_it.py:test -> tools/sift.py:shake',
    ]);
  });

  test('resolves absolute imports when the indexed folder is the package itself', async () => {
    const project = {
      '__init__.py': '',
      'core.py': 'def run(): ...',
      'cli.py': 'from tool.core import run\nrun()',
    };
    const { edges } = await resolveProject(project, 'tool');
    expect(edges).toContainEqual(expect.objectContaining({ kind: 'calls', to: 'core.py:run' }));
  });

  test('does not take a module inside a package for the standard one', async () => {
    const calls = await callsIn(`
      //- app/__init__.py
      //- app/json.py
      def dumps(): ...
      //- app/views.py
      import json
      json.dumps()
    `);
    expect(calls).toEqual([]);
  });

  test('ends on a cycle of wildcards', async () => {
    const calls = await callsIn(`
      //- a.py
      from b import *
      def one(): two(); missing()
      //- b.py
      from a import *
      def two(): one()
    `);
    expect(calls).toEqual(['a.py:one -> ?missing', 'a.py:one -> b.py:two', 'b.py:two -> a.py:one']);
  });
});

describe('receivers', () => {
  test('does not link a built-in or unknown receiver to a namesake', async () => {
    const calls = await callsIn(`
      //- shelf.py
      def pop(): ...
      //- use.py
      import shelf
      def a(): shelf.pop()
      def b(xs): list(xs).pop()
      def c(box): box.pop()
      def d(pop): pop()
    `);
    expect(calls).toEqual(['use.py:a -> shelf.py:pop', 'use.py:c -> ?pop']);
  });

  test("keeps a call on a library's object unresolved, since it may be a proxy", async () => {
    const calls = await callsIn(`
      //- views.py
      import requests
      from os import path
      from flask_login import current_user
      def follow(): current_user.follow(); requests.get(); path.join()
    `);
    expect(calls).toEqual(['views.py:follow -> ?follow']);
  });

  test('targets the constructor only when the class defines it', async () => {
    const calls = await callsIn(`
      //- k.py
      class Kettle:
          def __init__(self): ...
          @classmethod
          def make(cls): return cls()
      class Steel(Kettle): ...
      def buy(): Kettle(), Steel()
    `);
    expect(calls).toEqual([
      'k.py:Kettle.make -> k.py:Kettle.__init__',
      'k.py:buy -> k.py:Kettle.__init__',
      'k.py:buy -> k.py:Steel',
    ]);
  });

  test('searches a diamond in resolution order', async () => {
    const project = `
      //- m.py
      class Base:
          def go(self): ...
      class Left(Base): ...
      class Right(Base):
          def go(self): super().go()
      class Both(Left, Right):
          def run(self): self.go()
    `;
    expect(await callsIn(project)).toEqual([
      'm.py:Both.run -> m.py:Right.go',
      'm.py:Right.go -> m.py:Base.go',
    ]);
    expect(await edgesIn(project, 'overrides')).toEqual(['m.py:Right.go -> m.py:Base.go']);
  });

  test.each([
    ['an annotation', 'def use(o: Oven): o.heat()'],
    ['a quoted optional', 'def use(o: "Optional[Oven]"): o.heat()'],
    ['a union with None', 'def use(o: Oven | None): o.heat()'],
    ['a declared return type', 'def get() -> Oven: ...\ndef use(): get().heat()'],
    ['an inferred return type', 'def get(): return Oven()\ndef use(): get().heat()'],
    ['a chain that returns self', 'def use(o: Oven): o.on().on().heat()'],
    ['a list', 'def use(os: list[Oven]):\n  for i, o in enumerate(os): o.heat()'],
    ['a dict', 'def use(d: Dict[str, Oven]):\n  for k, o in d.items(): o.heat()'],
    ['a comprehension', 'def use(os: Sequence[Oven]): return [o.heat() for o in os if o]'],
    ['a tuple', 'def get(): return 1, Oven()\ndef use():\n  n, o = get()\n  o.heat()'],
    ['with', 'def use():\n  with Oven() as o: o.heat()'],
    ['await', 'async def get() -> Oven: ...\nasync def use(): (await get()).heat()'],
    ['isinstance', 'def use(o):\n  if isinstance(o, Oven): o.heat()'],
    ['an early exit', 'def use(o):\n  if not isinstance(o, Oven): return\n  o.heat()'],
    ['the latest assignment', 'def use():\n  o = Pan()\n  o = Oven()\n  o.heat()'],
    [
      'a type variable',
      'T = TypeVar("T")\ndef get(c: type[T]) -> T: ...\ndef use(): get(Oven).heat()',
    ],
    [
      'a generic base',
      'class Box[T]:\n  item: T\nclass B(Box[Oven]): ...\ndef use(b: B): b.item.heat()',
    ],
    ['a field', 'class K:\n  def __init__(self, o: Oven): self.o = o\ndef use(k: K): k.o.heat()'],
    ['a property', 'class K:\n  @property\n  def o(self): return Oven()\ndef use(): K().o.heat()'],
    ['a global', 'o = None\ndef init():\n  global o\n  o = Oven()\ndef use(): o.heat()'],
  ])('types a receiver by %s', async (_, code) => {
    const types = `
class Oven:
  def heat(self): ...
  def on(self): return self
  def __enter__(self): return self
class Pan:
  def heat(self): ...
`;
    const calls = await callsIn({ 'm.py': types + code });
    expect(calls.filter((call) => call.endsWith('heat'))).toEqual(['m.py:use -> m.py:Oven.heat']);
  });

  test('ends on a cycle of inheritance', async () => {
    const calls = await callsIn(`
      //- a.py
      from b import B
      class A(B):
          def one(self): self.two(); self.three()
      //- b.py
      from a import A
      class B(A):
          def two(self): ...
    `);
    expect(calls).toEqual(['a.py:A.one -> ?three', 'a.py:A.one -> b.py:B.two']);
  });
});

test('counts callbacks, decorators and tables as references', async () => {
  const project = `
    //- m.py
    def tidy(s): ...
    def traced(f): ...
    TABLE = {'t': tidy}
    @traced
    def run(rows): return map(tidy, rows)
  `;
  expect(await edgesIn(project, 'references')).toEqual([
    'm.py:TABLE -> m.py:tidy',
    'm.py:run -> m.py:tidy',
    'm.py:run -> m.py:traced',
  ]);
});

test("calls into a module that the project's own package lacks stay unresolved", async () => {
  const calls = await callsIn(`
    //- shop/__init__.py
    //- shop/cart.py
    from shop.generated import price
    from requests.api import get
    import shop.missing
    price(); get(); shop.missing.load()
  `);
  expect(calls.map((call) => call.split(' -> ')[1])).toEqual(['?load', '?price']);
});

test('a long run of comments is not parsed, and what follows keeps its lines', async () => {
  const comments = '    # a remark\n'.repeat(20_000);
  const text = `def f():\n    x = 1\n${comments}    return """\n${comments}    # end"""\ndef g(): ...\n`;
  expect(await outlineOf({ 'a.py': text })).toEqual([
    'function f 1-40004',
    'function g 40005-40005',
  ]);
});
