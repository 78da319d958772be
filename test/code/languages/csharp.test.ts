import { expect, test } from 'vitest';
import { isTestPath } from '../../../main/code/languages';
import { callsIn, edgesIn, factsOf, outlineOf, resolveProject } from '../../support/resolve';

test('lists types, overloads and the properties that have code', async () => {
  const outline = await outlineOf(`
    //- A.cs
    namespace Shop;
    class Cart {
      int Size { get; set; }
      int Total => 1;
      void Add(int count, params string[] tags) { void Log() {} }
    }
    record struct Line(int Count);
    delegate void Paid();
  `);
  expect(outline).toEqual([
    'class Cart 2-6',
    'method Cart.Total 4-4',
    'method Cart.Add(int,string...) 5-5',
    'function Cart.Add.Log() 5-5',
    'struct Line 7-7',
    'type Paid 8-8',
    'field Cart.Size 3-3',
    'field Line.Count 7-7',
  ]);
});

test('takes the summary out of a documentation comment', async () => {
  const text =
    '/// <summary>\n/// Holds a <see cref="Line"/>.\n/// </summary>\n[Serializable]\npublic class Cart {}';
  const { symbols } = await factsOf('A.cs', text);
  expect(symbols[1]).toMatchObject({
    doc: 'Holds a Line.',
    signature: 'public class Cart',
    exported: true,
  });
});

test('follows namespaces and every form of using, the global ones within their project', async () => {
  const calls = await callsIn(`
    //- lib/Lib.cs
    namespace Shop { class Outer { public static void A() {} } }
    namespace Shop.Rates { class Tax { public static void B() {} } }
    namespace Fees { class Fee { public static void C() {} } }
    namespace Tools { class Tool { public static void D() {} } }
    //- app/app.csproj
    <Project />
    //- app/Usings.cs
    global using Tools;
    //- app/Cart.cs
    using static Fees.Fee;
    using Vat = Shop.Rates.Tax;
    namespace Shop.Carts;
    class Cart { void F() { Outer.A(); Vat.B(); Rates.Tax.B(); C(); Tool.D(); Console.Write(); } }
    //- other/other.csproj
    <Project />
    //- other/Other.cs
    class Other { void F() { Tool.D(); } }
  `);
  expect(calls.map((call) => call.replace('app/Cart.cs:Cart.F() -> lib/Lib.cs:', ''))).toEqual([
    'Fee.C()',
    'Outer.A()',
    'Tax.B()',
    'Tax.B()',
    'Tool.D()',
  ]);
});

test('a call through an injected field reaches the interface, which is overridden', async () => {
  const project = `
    //- A.cs
    interface IStore { void Save(int id); void Save(string name); }
    class Base {}
    class Sql : Base, IStore { public void Save(int id) {} public void Save(string name) {} }
    class Shop(IStore store) { readonly IStore _store; void F() { store.Save(1); _store?.Save("a"); } }
  `;
  expect(await callsIn(project)).toEqual([
    'A.cs:Shop.F() -> A.cs:IStore.Save(int)',
    'A.cs:Shop.F() -> A.cs:IStore.Save(string)',
  ]);
  expect(await edgesIn(project, 'overrides')).toEqual([
    'A.cs:Sql.Save(int) -> A.cs:IStore.Save(int)',
    'A.cs:Sql.Save(string) -> A.cs:IStore.Save(string)',
  ]);
  expect(await edgesIn(project, 'extends')).toEqual(['A.cs:Sql -> A.cs:Base']);
  expect(await edgesIn(project, 'implements')).toEqual(['A.cs:Sql -> A.cs:IStore']);
});

test('the parts of a partial class share members and bases', async () => {
  const calls = await callsIn(`
    //- A.cs
    class Base { protected void Inherited() {} }
    partial class Form : Base { Form(int size) {} void Init() {} }
    //- B.cs
    partial class Form { void Show() { Init(); base.Inherited(); new Form(1); } }
  `);
  expect(calls).toEqual([
    'B.cs:Form.Show() -> A.cs:Base.Inherited()',
    'B.cs:Form.Show() -> A.cs:Form.Form(int)',
    'B.cs:Form.Show() -> A.cs:Form.Init()',
  ]);
});

test('an extension method needs a receiver that is known to fit', async () => {
  const calls = await callsIn(`
    //- A.cs
    static class More {
      public static void Add(this IServices services) {}
      public static void Add(this string text) {}
    }
    class A {
      void Known(IServices services) { services.Add(); "a".Add(); }
      void Unknown(IHost host) { host.Build().Add(); }
    }
  `);
  expect(calls).toEqual([
    'A.cs:A.Known(IServices) -> A.cs:More.Add(IServices)',
    'A.cs:A.Known(IServices) -> A.cs:More.Add(string)',
    'A.cs:A.Unknown(IHost) -> ?Add',
  ]);
});

test.each([
  '(await Load()).Heat();',
  'list.Where(o => true).First().Heat();',
  'list.ForEach(o => o.Heat());',
  'foreach (var each in list) each.Heat();',
  'if (map.TryGetValue("a", out var found)) found.Heat();',
  'if (any is Oven o) o.Heat();',
  '(any as Oven)!.Heat();',
  'Oven().Heat();',
  'var (first, _) = pair; first.Heat();',
  'pair.Oven.Heat();',
  'Result<Oven> result = null; result.Value.Heat();',
])('knows the receiver in %s', async (statement) => {
  const calls = await callsIn(`
    //- A.cs
    class Oven { public void Heat() {} }
    record Pair(Oven Oven, int Size);
    class Result { public int Value; }
    class Result<T> { public T Value; }
    class A {
      object any; List<Oven> list; Dictionary<string, Oven> map; Pair pair;
      Oven? Oven() => null;
      async Task<Oven> Load() => null;
      async void F() { ${statement} }
    }
  `);
  expect(calls.filter((call) => call.includes('Heat'))).toEqual(['A.cs:A.F() -> A.cs:Oven.Heat()']);
});

test('a target-typed new constructs, and a method group or a property is a reference', async () => {
  const project = `
    //- A.cs
    class A { int Size => 1; void Run() {} void F() { A a = new(); Action go = a.Run; var n = Size; } }
  `;
  expect(await callsIn(project)).toEqual(['A.cs:A.F() -> A.cs:A']);
  expect(await edgesIn(project, 'references')).toEqual([
    'A.cs:A.F() -> A.cs:A.Run()',
    'A.cs:A.F() -> A.cs:A.Size',
  ]);
});

test('a directive in the middle of a member is no syntax error', async () => {
  const facts = await factsOf(
    'A.cs',
    'interface I {\nvoid F()\n#if NEW\n{ }\n#else\n;\n#endif\nvoid G();\n}',
  );
  expect(facts.problems).toEqual([]);
  expect(facts.symbols.at(-1)).toMatchObject({ key: 'I.G()', startLine: 8 });
});

test('knows test projects', () => {
  expect(['Shop.Tests/Cart.cs', 'Shop/Contests/Cart.cs'].map((path) => isTestPath(path))).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['the number of lambda parameters', 'Func<int, bool> a', 'Func<int, int, bool> a', 'x => true'],
  ['the arity of a delegate', 'Action<int> a', 'Action a', 'handler'],
  ['a type argument', 'List<string> a', 'List<Oven> a', 'new List<string>()'],
  ['a nested type argument', 'Tuple<Action, int>[] a', 'Tuple<Action<int>, int>[] a', 'pairs'],
  ['a lambda that returns nothing', 'Action a', 'Func<Task> a', '() => { }'],
  ['an async lambda', 'Func<Task> a', 'Action a', 'async () => { }'],
  ['ref', 'ref Oven[] a', 'Oven[] a', 'ref ovens'],
  ['the lack of ref', 'Oven[] a', 'ref Oven[] a', 'ovens'],
  ['the collection after params', 'params ReadOnlySpan<Oven> a', 'Oven a', 'ovens.AsSpan()'],
])('chooses an overload by %s', async (_, meant, other, argument) => {
  const { edges, facts } = await resolveProject(`
    //- A.cs
    class Oven {}
    class A {
      void Bake(${other}) {}
      void Bake(${meant}) {}
      void F(Action<int> handler, Tuple<Action, int>[] pairs, Oven[] ovens) { Bake(${argument}); }
    }
  `);
  const second = facts.get('A.cs').symbols.find(({ startLine }) => startLine === 4);
  expect(edges.filter(({ kind }) => kind === 'calls')).toMatchObject([
    { to: `A.cs:${second.key}`, confirmed: true },
  ]);
});

test('Equals with two arguments is the static one that every object has', async () => {
  const project = `
    //- A.cs
    class A { public override bool Equals(object other) => Equals(1, 2); }
  `;
  expect(await callsIn(project)).toEqual([]);
});

test('a target-typed new in a conditional constructs', async () => {
  const project = `
    //- A.cs
    class A { A F(bool fresh) => fresh ? new() : this; }
  `;
  expect(await callsIn(project)).toEqual(['A.cs:A.F(bool) -> A.cs:A']);
});

test.each([
  ['a collection expression', 'List<Oven> ovens = [new()];'],
  ['an array initializer', 'Oven[] ovens = { new() };'],
  ['a new array', 'object F() => new Oven[] { new() };'],
  ['an async method', 'async Task<Oven> F() { return new(); }'],
])('a target-typed new constructs in %s', async (_, member) => {
  const calls = await callsIn({ 'A.cs': `class Oven {} class A { ${member} }` });
  expect(calls).toEqual([expect.stringMatching(/-> A.cs:Oven$/)]);
});

test('without async, a target-typed new builds the task itself', async () => {
  const code = 'class Oven {} class A { ValueTask<Oven> F(Oven oven) => new(oven); }';
  expect(await callsIn({ 'A.cs': code })).toEqual([]);
});

test('numbers widen, and an extension that rejects the arguments is only possible', async () => {
  const calls = await callsIn(`
    //- A.cs
    static class A {
      static bool Has(this string text, char letter) => true;
      static void Set(int n) {}
      static void Set(uint n) {}
      static void Set(decimal n) {}
      static void F(ushort small) { Set(small); }
      static void G(int count, decimal price) { Set(count + price); }
      static void H(string text) { text.Has("word"); }
    }
  `);
  expect(calls.map((call) => call.replaceAll('A.cs:A.', ''))).toEqual([
    'F(ushort) -> Set(int)',
    'G(int,decimal) -> Set(decimal)',
    'H(string) ~> Has(string,char)',
  ]);
});

test('an empty struct runs no constructor', async () => {
  const calls = await callsIn(`
    //- A.cs
    struct Size { public Size(int n) {} }
    class A { Size F() => new Size(); }
  `);
  expect(calls).toEqual(['A.cs:A.F() -> A.cs:Size']);
});
