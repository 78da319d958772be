import { describe, expect, test } from 'vitest';
import { isTestPath } from '../../../main/code/languages';
import { indexedProject } from '../../support/engine';
import { callsIn, edgesIn, factsOf, outlineOf, resolveProject } from '../../support/resolve';

const OVEN = `package p
type Oven struct{}
func (o *Oven) Heat() *Oven { return o }
func open() (*Oven, error) { return nil, nil }
`;

/** What the function `use` in `code` calls, without file names. */
async function calleesOf(code: string) {
  const calls = await callsIn({ 'oven.go': OVEN, 'use.go': `package p\n${code}\n` });
  return calls
    .filter((call) => call.startsWith('use.go:use '))
    .map((call) => call.replace(/^.* -> (\w+\.go:)?/, ''));
}

describe('symbols', () => {
  test('lists types, functions, methods and package-level values, and fields', async () => {
    const outline = await outlineOf(`
      //- shop.go
      package shop
      const (
        Small = iota
        _
      )
      var stock, Sold int
      type Cart[T any] struct{ items []T }
      type Payer interface {
        Pay() error
      }
      type Ids []int
      func (c *Cart[T]) Total() int { var local int; return local }
      func init() {}
    `);
    expect(outline).toEqual([
      'constant Small 3-3',
      'variable stock 6-6',
      'variable Sold 6-6',
      'struct Cart 7-7',
      'interface Payer 8-10',
      'method Payer.Pay 9-9',
      'type Ids 11-11',
      'method Cart.Total 12-12',
      'function init 13-13',
      'field Cart.items 7-7',
    ]);
  });

  test('keeps signatures, comments and visibility', async () => {
    const source = `// Package p cooks.\npackage p\n// Pan fries.\ntype Pan struct{ a int }\n// fry it.\nfunc (p Pan) fry(n int) error { return nil }\n`;
    expect((await factsOf('p.go', source)).symbols).toMatchObject([
      { doc: 'Package p cooks.' },
      { signature: 'type Pan struct', doc: 'Pan fries.', exported: true },
      { signature: 'func (p Pan) fry(n int) error', doc: 'fry it.', exported: false },
      { signature: 'a int', doc: '', exported: false },
    ]);
    expect(['a_test.go', 'test.go'].map((path) => isTestPath(path))).toEqual([true, false]);
  });
});

describe('packages', () => {
  test('follows every spelling of an import, also from an external test', async () => {
    const project = `
      //- go.mod
      module example.com/farm/v2 // the farm
      //- go-shed/feed.go
      package barn
      func Feed() {}
      //- go-shed/feed_test.go
      package barn_test
      import "example.com/farm/v2/go-shed"
      func Feed() {}
      func own() { barn.Feed() }
      //- a.go
      package farm
      import b "example.com/farm/v2/go-shed"
      func renamed() { b.Feed() }
      //- b.go
      package farm
      import (. "example.com/farm/v2/go-shed"; "other.org/barn"; "strings")
      func dotted() { Feed() }
      func foreign() { barn.Feed(); strings.NewReplacer("a", "b").Replace("") }
    `;
    expect(await callsIn(project)).toEqual([
      'a.go:renamed -> go-shed/feed.go:Feed',
      'b.go:dotted -> go-shed/feed.go:Feed',
      'go-shed/feed_test.go:own -> go-shed/feed.go:Feed',
    ]);
    expect(await edgesIn(project, 'imports')).toEqual([
      'a.go -> go-shed/feed.go',
      'b.go -> go-shed/feed.go',
      'go-shed/feed_test.go -> go-shed/feed.go',
    ]);
  });

  test.each([
    ['new', { 'app/go.mod': 'module app\nreplace (\n  x.io/lib v1.0.0 => ../new\n)' }],
    ['old', { 'app/go.mod': 'module app', 'go.work': 'use (\n ./app\n ./old\n)' }],
    ['new', { 'app/go.mod': 'module app', 'go.work': 'use ./old\nreplace x.io/lib => ./new' }],
  ])('chooses the module in %s, as the manifests say', async (folder, manifests) => {
    const files = { 'app/a.go': 'package app\nimport "x.io/lib"\nfunc a() { lib.Run() }\n' };
    for (const copy of ['new', 'old']) {
      files[`${copy}/go.mod`] = 'module "x.io/lib"';
      files[`${copy}/lib.go`] = 'package lib\nfunc Run() {}\n';
    }
    expect(await callsIn({ ...files, ...manifests })).toEqual([
      `app/a.go:a -> ${folder}/lib.go:Run`,
    ]);
  });

  test('confirms the namesake that is built together with the caller', async () => {
    const calls = await callsIn({
      'any.go': 'package p\nfunc a() { lock() }\n',
      'b_windows.go': 'package p\nfunc b() { lock() }\n',
      'posix.go': '//go:build !windows && (unix || js)\n\npackage p\nfunc lock() {}\n',
      'x_windows.go': 'package p\nfunc lock() {}\n',
    });
    expect(calls).toEqual([
      'any.go:a -> posix.go:lock',
      'any.go:a ~> x_windows.go:lock',
      'b_windows.go:b -> x_windows.go:lock',
      'b_windows.go:b ~> posix.go:lock',
    ]);
  });

  test('lists a go.mod that names no module', async () => {
    expect((await factsOf('go.mod', 'require (')).problems).toHaveLength(1);
  });
});

describe('receivers', () => {
  test.each([
    'func use(Oven *Oven) { Oven.Heat() }',
    'func use() (o Oven) { o.Heat(); return }',
    'func use() { new(Oven).Heat() }',
    'func use(all ...Oven) { all[1:][0].Heat() }',
    'func use(m map[Oven]int) { for o := range m { o.Heat() } }',
    'type Row []Oven\nfunc use(r Row) { for _, o := range append(r, r...) { o.Heat() } }',
    'func use(c chan Oven) { select { case o, ok := <-c: o.Heat() } }',
    'func use(all func(func(Oven) bool)) { for o := range all { o.Heat() } }',
    'func use(x any) { if o, ok := x.(*Oven); ok { o.Heat() } }',
    'func use(x any) { switch o := x.(type) { case int: case *Oven: o.Heat() } }',
    'type Stove = Oven\nfunc use(s Stove) { s.Heat() }',
    'type Maker func() Oven\nfunc use(m Maker) { m().Heat() }',
    'func use(o *Oven) { heat := o.Heat; heat() }',
    'func use(o *Oven) { (*Oven).Heat(o) }',
    'func use(o *Oven) { o := func() int { o.Heat(); return 1 } }',
    'func use(all map[string]func() Oven, k string) { all[k](k).Heat() }',
    'import "slices"\nfunc use(all []Oven) { slices.Clone(all)[0].Heat() }',
    'import "sync/atomic"\nfunc use(p atomic.Pointer[Oven]) { p.Load().Heat() }',
    'type Far struct{}\nfunc (Far) Heat() {}\ntype Mid struct{ Far }\nfunc use(k struct{ Mid; *Oven }) { k.Heat() }',
  ])('%s', async (code) => {
    expect(await calleesOf(code)).toEqual(['Oven.Heat']);
  });

  test('follows several results and chains, and lets a local hide a function', async () => {
    const code =
      'func use() { o, err := open(); o.Heat().Heat(); err.Error(); open := use2; open() }\nfunc use2() {}';
    expect(await calleesOf(code)).toEqual(['Oven.Heat', 'Oven.Heat', 'open', 'use2']);
  });

  test('carries type arguments through generic types and functions', async () => {
    const code = `
      type Box[T any] struct{ item T }
      func (b *Box[E]) Get() E { return b.item }
      func First[T any](all []T) T { return all[0] }
      func Zero[T any](n int) (zero T) { return }
      func use(b Box[Oven], all []Oven) { b.Get().Heat(); First(all).Heat(); Zero[Oven](1).Heat() }`;
    const heat = Array(3).fill('Oven.Heat');
    expect(await calleesOf(code)).toEqual([...heat, 'Box.Get', 'First', 'Zero']);
  });

  test('counts a literal as construction, and a conversion as no call', async () => {
    const code =
      'type Watt int\nfunc (Watt) Show() {}\nfunc use() { (&Oven{}).Heat(); Watt(1).Show() }';
    expect(await calleesOf(code)).toEqual(['Oven', 'Oven.Heat', 'Watt.Show']);
  });

  test("leaves a call open when a library may hand back the project's value", async () => {
    const code = 'import "x.io/lo"\nfunc use(all []Oven) { lo.Last(all).Heat() }';
    expect(await calleesOf(code)).toEqual(['?Heat']);
  });

  test('records callbacks and method values as references, but not field names', async () => {
    const use =
      'package p\ntype T struct{ open int }\nfunc use(o Oven) { run(o.Heat, T{open: 1}) }\n';
    expect(await edgesIn({ 'oven.go': OVEN, 'use.go': use }, 'references')).toEqual([
      'use.go:use -> oven.go:Oven.Heat',
    ]);
  });
});

describe('interfaces', () => {
  test('reaches the caller of an interface from the method that implements it', async () => {
    const project = `
      //- bell/bell.go
      package bell
      type Ringer interface{ Ring() }
      type Brass struct{}
      func (*Brass) Ring() {}
      //- door/door.go
      package door
      import "example.com/house/bell"
      type Door struct{ r bell.Ringer }
      func (d *Door) Open() { d.r.Ring() }
    `;
    expect(await callsIn(project)).toEqual(['door/door.go:Door.Open -> bell/bell.go:Ringer.Ring']);
    const engine = await indexedProject(project);
    const { results } = await engine.call('get_impact', { symbol: 'Brass.Ring' });
    expect(results).toContainEqual(expect.objectContaining({ name: 'Open', via: 'interface' }));
  });

  test('matches whole method sets, across files and through embedding', async () => {
    const project = `
      //- a.go
      package p
      import "io"
      type Reader interface{ Read(into []byte) (n int, err error) }
      type Writer interface{ Write(a, b any) }
      type Both interface{ Reader; Writer }
      type Stream interface{ Writer; io.ReaderAt }
      type Shut interface{ Writer; io.Closer }
      type Source[T any] interface{ Next() T }
      //- b.go
      package p
      type Base struct{}
      type File struct{ Base }
      type Other struct{}
      //- c.go
      package p
      func (Base) Read([]uint8) (int, error) { return 0, nil }
      func (File) Write(x interface{}, y any) {}
      func (Other) Read(string) (int, error) { return 0, nil }
      func (Other) Next() []int { return nil }
    `;
    expect(await edgesIn(project, 'implements')).toEqual([
      'b.go:Base -> a.go:Reader',
      'b.go:File -> a.go:Both',
      'b.go:File -> a.go:Reader',
      'b.go:File -> a.go:Writer',
      'b.go:File ~> a.go:Stream',
      'b.go:Other -> a.go:Source',
    ]);
    expect(await edgesIn(project, 'overrides')).toEqual([
      'c.go:Base.Read -> a.go:Reader.Read',
      'c.go:File.Write -> a.go:Writer.Write',
      'c.go:Other.Next -> a.go:Source.Next',
    ]);
    expect(await edgesIn(project, 'extends')).toContain('b.go:File -> b.go:Base');
  });

  test('tells apart parameter types that only share a name', async () => {
    const edges = await edgesIn(
      {
        'a/a.go': 'package a\ntype Job int\ntype Doer interface{ Do(Job) }\n',
        'b/b.go': 'package b\ntype Job int\ntype T int\nfunc (T) Do(Job) {}\n',
      },
      'implements',
    );
    expect(edges).toEqual([]);
  });

  test('ends on cycles of embedding, and on hundreds of types with one name', async () => {
    const files = {
      'a.go': 'package p\ntype A struct{ *B }\ntype B struct{ *A }\nfunc f(a A) { a.Go() }\n',
    };
    for (let n = 0; n < 300; n++) {
      files[`p${n}/t.go`] =
        `package p\ntype T int\ntype I interface{ Run(T) }\nfunc (t T) Run(T) { t.Run(t) }\n`;
    }
    const { edges, unresolved } = await resolveProject(files);
    expect(unresolved).toMatchObject([{ name: 'Go' }]);
    expect(edges.filter(({ kind }) => kind === 'overrides')).toHaveLength(300);
  });
});
