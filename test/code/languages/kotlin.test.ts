import { expect, test } from 'vitest';
import { callsIn, edgesIn, outlineOf } from '../../support/resolve';

test('lists classes, objects, functions and top-level values', async () => {
  const outline = await outlineOf(`
    //- A.kt
    const val LIMIT = 3
    typealias Ids = List<Int>
    fun <T> List<T>.second(fallback: T?) = fallback
    class Cart
    internal constructor(val size: Int) {
      val total: Int get() = 1
      companion object { fun of() = 1 }
    }
  `);
  expect(outline).toEqual([
    'constant LIMIT 1-1',
    'type Ids 2-2',
    'function List.second(T) 3-3',
    'class Cart 4-8',
    'method Cart.total 6-6',
    'class Cart.Companion 7-7',
    'method Cart.Companion.of() 7-7',
    'field Cart.size 5-5',
  ]);
});

test('follows imports of functions, extensions and objects, and keeps private ones apart', async () => {
  const calls = await callsIn(`
    //- Lib.kt
    package lib
    fun rate() {}
    fun String.shout() {}
    fun Int.shout() {}
    object Tax { fun of() {} }
    //- Other.kt
    package app
    private fun hidden() {}
    //- App.kt
    package app
    import lib.rate as vat
    import lib.*
    fun main() {
      vat()
      "a".shout()
      Tax.of()
      hidden()
      println(1)
    }
  `);
  expect(calls.map((call) => call.replace('App.kt:main() -> ', ''))).toEqual([
    '?hidden',
    'Lib.kt:String.shout()',
    'Lib.kt:Tax.of()',
    'Lib.kt:rate()',
  ]);
});

test('a call through an injected property reaches the overload in the interface', async () => {
  const project = `
    //- A.kt
    interface Store {
      fun save(id: Int)
      fun save(name: String, force: Boolean = false)
    }
    open class Base
    class Sql : Base(), Store { override fun save(id: Int) {} }
    class Shop(private val store: Store) { fun f() = store.save(1) }
  `;
  expect(await callsIn(project)).toEqual([
    'A.kt:Shop.f() -> A.kt:Store.save(Int)',
    'A.kt:Sql -> A.kt:Base',
  ]);
  expect(await edgesIn(project, 'overrides')).toEqual([
    'A.kt:Sql.save(Int) -> A.kt:Store.save(Int)',
  ]);
  expect(await edgesIn(project, 'extends')).toEqual(['A.kt:Sql -> A.kt:Base']);
  expect(await edgesIn(project, 'implements')).toEqual(['A.kt:Sql -> A.kt:Store']);
});

test.each([
  'list.filter { true }.forEach { it.heat() }',
  'for (each in list) each.heat()',
  'maybe?.let { it.heat() }',
  'maybe!!.apply { heat() }',
  'with(list[0]) { this.heat() }',
  'build(1) { heat() }',
  'if (any is Oven) any.heat()',
  'if (any !is Oven) return\n  any.heat()',
  'when (any) {\n    is Oven -> any.heat()\n  }',
  'val late by lazy { Oven() }\n  late.heat()',
  'Oven.make().heat()',
  'if (!Oven().heat()) return',
  'val any = any as Oven\n  any.heat()',
])('knows the receiver in %s', async (statement) => {
  const oven = 'class Oven {\n  fun heat() = true\n  companion object { fun make() = Oven() }\n}';
  const build = 'fun build(size: Int, hot: Boolean = true, setUp: Oven.() -> Unit) {}';
  const user = `fun f(list: List<Oven>, maybe: Oven?, any: Any) {\n  ${statement}\n}`;
  const calls = await callsIn({ 'A.kt': `${oven}\n${build}\n${user}\n` });
  expect(calls.filter((call) => call.includes('heat'))).toEqual([
    'A.kt:f(List,Oven,Any) -> A.kt:Oven.heat()',
  ]);
});

test("the it of a library's lambda is unknown, and a callable reference is no call", async () => {
  const project = `
    //- A.kt
    import org.other.each
    class Oven { fun heat() {} }
    fun cool() {}
    fun f(oven: Oven) = oven.let { each(::cool) { it.heat() } }
  `;
  expect(await callsIn(project)).toEqual(['A.kt:f(Oven) -> ?heat']);
  expect(await edgesIn(project, 'references')).toEqual(['A.kt:f(Oven) -> A.kt:cool()']);
});

test('Kotlin and Java call and override each other', async () => {
  const project = `
    //- Oven.java
    package app;
    class Oven { Oven getTwin() { return this; } void heat(int level) { ToolsKt.clean(this); } }
    //- Tools.kt
    package app
    fun clean(oven: Oven) = oven.twin.heat(1)
    class Gas : Oven() { override fun heat(level: Int) {} }
  `;
  expect(await callsIn(project)).toEqual([
    'Oven.java:Oven.heat(int) -> Tools.kt:clean(Oven)',
    'Tools.kt:Gas -> Oven.java:Oven',
    'Tools.kt:clean(Oven) -> Oven.java:Oven.heat(int)',
  ]);
  expect(await edgesIn(project, 'overrides')).toEqual([
    'Tools.kt:Gas.heat(Int) -> Oven.java:Oven.heat(int)',
  ]);
});
