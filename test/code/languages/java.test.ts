import { expect, test } from 'vitest';
import { isTestPath } from '../../../main/code/languages';
import { callsIn, edgesIn, factsOf, outlineOf } from '../../support/resolve';

test('lists types and methods, each overload apart, and fields', async () => {
  const outline = await outlineOf(`
    //- Shop.java
    class Shop {
      int size;
      Shop(java.util.List<String> names) {}
      void add(int count, String... tags) { new Runnable() { public void run() {} }; }
      record Line(int count) {}
      enum State { OPEN }
      interface Till {}
    }
  `);
  expect(outline).toEqual([
    'class Shop 1-8',
    'method Shop.Shop(List) 3-3',
    'method Shop.add(int,String...) 4-4',
    'method Shop.add.run() 4-4',
    'class Shop.Line 5-5',
    'enum Shop.State 6-6',
    'interface Shop.Till 7-7',
    'field Shop.size 2-2',
    'field Shop.Line.count 5-5',
    'enum_member Shop.State.OPEN 6-6',
  ]);
});

test('gives the signature without annotations, the doc, and what is public', async () => {
  const text =
    'public class A {\n/** Adds. */\n@Override\npublic int add(int n) { return n; }\nvoid b() {}\n}';
  const { symbols } = await factsOf('A.java', text);
  expect(symbols.slice(2)).toMatchObject([
    { signature: 'public int add(int n)', doc: 'Adds.', startLine: 3, exported: true },
    { exported: false },
  ]);
});

test('follows the package and every form of import', async () => {
  const project = `
    //- Tax.java
    package shop.rates;
    public class Tax { public static void rate() {} public static class Rule { static void of() {} } }
    //- Fee.java
    package shop.fees;
    public class Fee { public static void flat() {} }
    //- Near.java
    package shop;
    class Near { static void by() {} }
    //- Cart.java
    package shop;
    import shop.rates.Tax.Rule;
    import shop.fees.*;
    import static shop.rates.Tax.rate;
    import static shop.fees.Fee.*;
    import org.other.Library;
    class Cart {
      void a() { Rule.of(); rate(); Near.by(); Library.by(); }
      void b() { Fee.flat(); flat(); shop.rates.Tax.rate(); }
    }
  `;
  expect(await callsIn(project)).toEqual([
    'Cart.java:Cart.a() -> Near.java:Near.by()',
    'Cart.java:Cart.a() -> Tax.java:Tax.Rule.of()',
    'Cart.java:Cart.a() -> Tax.java:Tax.rate()',
    'Cart.java:Cart.b() -> Fee.java:Fee.flat()',
    'Cart.java:Cart.b() -> Fee.java:Fee.flat()',
    'Cart.java:Cart.b() -> Tax.java:Tax.rate()',
  ]);
  expect(await edgesIn(project, 'imports')).toContain('Cart.java -> Tax.java:Tax.Rule');
});

test('a call through an injected field reaches the interface, which is overridden', async () => {
  const project = `
    //- A.java
    interface Store<T> { void save(T item); }
    class Sql implements Store<String> { public void save(String item) {} void save(int a, int b) {} }
    class Shop { @Inject Store<String> store; void store() { store.save("a"); this.store.save("b"); } }
  `;
  expect(await callsIn(project)).toEqual(
    Array(2).fill('A.java:Shop.store() -> A.java:Store.save(T)'),
  );
  expect(await edgesIn(project, 'overrides')).toEqual([
    'A.java:Sql.save(String) -> A.java:Store.save(T)',
  ]);
  expect(await edgesIn(project, 'implements')).toEqual(['A.java:Sql -> A.java:Store']);
  expect(await edgesIn(project, 'uses_type')).toEqual(['A.java:Shop -> A.java:Store']);
});

test('chooses overloads by number and type, and does not guess between them', async () => {
  const calls = await callsIn(`
    //- A.java
    import java.io.File;
    import java.nio.file.Path;
    class A {
      void f() {} void f(int n) {} void f(String s) {}
      void g(File file) {} void g(Path path) {}
      void h(A a) {} void h(Object... all) {}
      void known(Path path) { f(); f(1); f("a" + 1); g(path); h(this); }
      void unknown(File file) { h(file.list()); }
    }
  `);
  expect(calls.map((call) => call.replaceAll('A.java:A.', ''))).toEqual([
    'known(Path) -> f()',
    'known(Path) -> f(String)',
    'known(Path) -> f(int)',
    'known(Path) -> g(Path)',
    'known(Path) -> h(A)',
    'unknown(File) ~> h(A)',
    'unknown(File) ~> h(Object...)',
  ]);
});

test.each([
  'list.get(0).heat();',
  'for (var each : list) each.heat();',
  'list.stream().filter(o -> true).findFirst().get().heat();',
  'list.forEach(o -> o.heat());',
  'visit(o -> o.heat());',
  'if (any instanceof Oven o) o.heat();',
  '((Oven) any).heat();',
  'pair.oven().heat();',
  '{ Oven any = null; any.heat(); }',
  'new Oven() { void go() { super.heat(); } };',
])('knows the receiver in %s', async (statement) => {
  const calls = await callsIn(`
    //- A.java
    import java.util.List;
    class Oven { void heat() {} }
    record Pair(Oven oven) {}
    interface Visitor { void see(Oven oven); }
    class A { Object any; void visit(Visitor v) {} void f(List<Oven> list, Pair pair) { ${statement} } }
  `);
  expect(calls.filter((call) => call.includes('heat'))).toEqual([
    expect.stringMatching(/-> A.java:Oven.heat\(\)$/),
  ]);
});

test('construction reaches a constructor of the class itself, and references are no calls', async () => {
  const project = `
    //- A.java
    class Base { Base(int n) {} void run() {} }
    class Sub extends Base { Sub() { super(1); } }
    class Plain { void f() { new Sub(); new Plain(); Consumer<Base> c = Base::run; } }
  `;
  expect(await callsIn(project)).toEqual([
    'A.java:Plain.f() -> A.java:Plain',
    'A.java:Plain.f() -> A.java:Sub.Sub()',
    'A.java:Sub.Sub() -> A.java:Base.Base(int)',
  ]);
  expect(await edgesIn(project, 'references')).toContain('A.java:Plain.f() -> A.java:Base.run()');
  expect(await edgesIn(project, 'extends')).toEqual(['A.java:Sub -> A.java:Base']);
});

test('an unknown receiver and a cycle of bases leave calls unresolved', async () => {
  const calls = await callsIn(`
    //- A.java
    class A extends B { void heat() { System.getProperties().heat(); cool(); } }
    class B extends A {}
  `);
  expect(calls).toEqual(['A.java:A.heat() -> ?cool', 'A.java:A.heat() -> ?heat']);
});

test('hundreds of modules each keep to their own class of one name', async () => {
  const files = Array.from({ length: 300 }, (_, index) => [
    `m${index}/Main.java`,
    'package app; class Main { void run() { new Main(); } }',
  ]);
  const expected = files.map(([path]) => `${path}:Main.run() -> ${path}:Main`);
  expect(await callsIn(Object.fromEntries(files))).toEqual(expected.sort());
});

test('knows tests by the layout of Maven and Gradle', () => {
  const paths = ['a/src/test/java/A.java', 'src/jvmTest/A.kt', 'src/main/java/test/A.java'];
  expect(paths.map((path) => isTestPath(path))).toEqual([true, true, false]);
});
