import { expect, test } from 'vitest';
import { factsOf, usersIn } from '../../support/resolve';

test('Rust: items inside macros, unless they are no Rust', async () => {
  const usersOf = await usersIn(`
    //- src/lib.rs
    macro_rules! with_net { ($($item:item)*) => { $($item)* } }
    with_net! {
        pub fn connect() {}
        with_net! { pub fn listen() { connect() } }
    }
    cfg_if::cfg_if! { if #[cfg(unix)] { fn page() {} } else { fn word() {} } }
    lazy_static! { static ref POOL: Pool = Pool; }
    grammar! { fn rule(a in 0..1) -> ! ! }
    pub struct Pool;
    impl Pool { fn take(&self) {} }
    fn run() { listen(); page(); word(); POOL.take(); }
  `);
  expect(usersOf('connect')).toEqual(['listen']);
  expect(usersOf('listen')).toEqual(['run']);
  expect(usersOf('word')).toEqual(['run']);
  expect(usersOf('Pool.take')).toEqual(['run']);
  expect(usersOf('with_net')).toEqual(['src/lib.rs']);
});

test("Rust: a standard type's own method comes before a trait's, and a range gives a slice", async () => {
  const usersOf = await usersIn(`
    //- src/lib.rs
    struct Oven;
    impl Oven { fn heat(&self) {} }
    trait View { fn as_ref(&self); fn peep(&self); }
    impl<T> View for Option<T> { fn as_ref(&self) {} fn peep(&self) {} }
    struct Rack(Vec<Oven>);
    impl Rack { fn first(&self) {} }
    impl std::ops::Deref for Rack { type Target = [Oven]; fn deref(&self) -> &[Oven] { &self.0 } }
    fn borrows(oven: Option<Oven>) { oven.as_ref().unwrap().heat(); oven.peep(); }
    fn slices(rack: Rack) { rack[1..].first().unwrap().heat(); }
  `);
  expect(usersOf('Option.as_ref')).toEqual([]);
  expect(usersOf('Option.peep')).toEqual(['borrows']);
  expect(usersOf('Rack.first')).toEqual([]);
  expect(usersOf('Oven.heat')).toEqual(['borrows', 'slices']);
});

test('Rust: blanket impls, conversions and a late let', async () => {
  const usersOf = await usersIn(`
    //- src/lib.rs
    struct Oven;
    struct Coal;
    impl Oven { fn heat(&self) {} }
    impl From<u8> for Oven { fn from(_: u8) -> Self { Oven } }
    impl From<Coal> for Oven { fn from(_: Coal) -> Self { Oven } }
    trait Pairs: Iterator { fn pairs(self) {} }
    impl<T: Iterator + ?Sized> Pairs for T {}
    fn late() { let oven; oven = Oven {}; oven.heat(); }
    fn by_number() { let _: Oven = 1u8.into(); }
    impl Default for Oven { fn default() -> Self { Oven } }
    fn fresh() -> Oven { Default::default() }
    fn by_coal(coal: Coal) { Oven::from(coal); }
    fn blanket(all: Vec<Oven>) { all.iter().pairs(); }
  `);
  expect(usersOf('Oven.heat')).toEqual(['late']);
  expect(usersOf('Oven.from')).toEqual(['by_number']);
  expect(usersOf('Oven.from~2')).toEqual(['by_coal']);
  expect(usersOf('Oven.default')).toEqual(['fresh']);
  expect(usersOf('Pairs.pairs')).toEqual(['blanket']);
});

test('Java: class tokens and map entries', async () => {
  const usersOf = await usersIn(`
    //- Shop.java
    import java.util.*;
    class Oven { void heat() {} }
    class Shop {
      <T> T get(Class<T> type) { return null; }
      void byToken() { get(Oven.class).heat(); }
      void byEntry(Map<String, Oven> all) { for (Map.Entry<String, Oven> each : all.entrySet()) each.getValue().heat(); }
    }
  `);
  expect(usersOf('Oven.heat()')).toEqual(['Shop.byEntry', 'Shop.byToken']);
});

test("Java: a fixed list of parameters comes first, and a library's base may have the overload", async () => {
  const usersOf = await usersIn(`
    //- Shop.java
    import static java.util.Objects.requireNonNull;
    class Shop extends java.io.Writer {
      void check(Object message) {}
      void check(String format, Object... values) {}
      void write(int a, int b) {}
      void open() {}
      void run(Shop shop) { check("hot"); write("a"); requireNonNull(shop).open(); }
    }
  `);
  const used = ['check(Object)', 'check(String,Object...)', 'write(int,int)', 'open()'];
  expect(used.map(usersOf)).toEqual([['Shop.run'], [], [], ['Shop.run']]);
});

test('C#: conversions, explicit members, and a namespace below a using', async () => {
  const usersOf = await usersIn(`
    //- Shop.cs
    using Bakery;
    using Tools;
    namespace Bakery.Scales { class Other {} }
    namespace Tools { class Scales { public static void Weigh() {} } }
    interface IOpen { void Open(); }
    class Door { public void Open() {} }
    class Oven : Door, IOpen { void IOpen.Open() {} }
    class Grams { public static implicit operator Grams(int count) => null; }
    class Shop {
      void Add(Grams grams) {}
      void Add(object any) {}
      void Run(Oven oven) { Add(5); oven.Open(); Scales.Weigh(); }
    }
  `);
  const used = ['Add(Grams)', 'Add(object)', 'Door.Open()', 'Oven.Open()', 'Weigh()'];
  expect(used.map((name) => usersOf(name).includes('Shop.Run'))).toEqual([
    true,
    false,
    true,
    false,
    true,
  ]);
});

test('operators run their methods in Kotlin and Python', async () => {
  const usersOf = await usersIn(`
    //- Rack.kt
    class Rack {
      operator fun get(at: Int): Int = at
      operator fun set(at: Int, value: Int) {}
    }
    operator fun Rack.times(count: Int): Rack = this
    fun reads(rack: Rack) = (rack * 2)[0]
    fun writes(rack: Rack) { rack[0] = 1 }
    //- rack.py
    class Rack:
        def __setitem__(self, at, value): pass
        def __getitem__(self, at): pass
        def __exit__(self, *error): pass
    def fills():
        with Rack():
            Rack()[0] = 1
  `);
  expect(usersOf('Rack.get(Int)')).toEqual(['reads']);
  expect(usersOf('Rack.set(Int,Int)')).toEqual(['writes']);
  expect(usersOf('times(Int)')).toEqual(['reads']);
  expect(usersOf('__setitem__')).toEqual(['fills']);
  expect(usersOf('__getitem__')).toEqual([]);
  expect(usersOf('__exit__')).toEqual(['fills']);
});

test('Python: several distributions share a namespace package', async () => {
  const usersOf = await usersIn(`
    //- libs/oven/src/bakery/oven/heat.py
    def preheat(): pass
    //- vendor/kit/__init__.py
    //- vendor/kit/bakery/oven/heat.py
    def preheat(): pass
    //- apps/shop/src/bakery/shop/main.py
    from bakery.oven.heat import preheat
    def open_up(): preheat()
  `);
  expect(usersOf('libs/oven/src/bakery/oven/heat.py:preheat')).toEqual(['open_up']);
  expect(usersOf('vendor/kit/bakery/oven/heat.py:preheat')).toEqual([]);
});

test("Python: a distribution's manifest says where its packages are", async () => {
  const usersOf = await usersIn(`
    //- pyproject.toml
    [tool.setuptools.package-dir]
    bakery = "code"
    [tool.setuptools.packages.find]
    where = ["tools/python"]
    //- code/oven.py
    def preheat(): pass
    //- tools/python/scales.py
    def weigh(): pass
    //- app/main.py
    from bakery.oven import preheat
    from scales import weigh
    def run(): preheat(); weigh()
  `);
  expect([usersOf('preheat'), usersOf('weigh')]).toEqual([['run'], ['run']]);
});

test('C and C++: functions that macros define, member initialisers and tables of functions', async () => {
  const usersOf = await usersIn(`
    //- oven.c
    #define GETTER(field) static int get_##field(void) { return 0; }
    GETTER(heat)
    struct door { int (*open)(void); };
    struct lid { int (*open)(void); };
    static int __init open_door(char __user *name) { return get_heat(); }
    static struct door front = { .open = &open_door };
    int enters(struct door *door) { return door->open(); }
    int lifts(struct lid *lid) { return lid->open(); }
    //- rack.cpp
    struct Pan { Pan(int size) {} };
    struct Rack { Pan pan; Rack() : pan(1) {} };
    struct Hook { Pan* pan; Hook() : pan(0) {} };
  `);
  expect(usersOf('get_heat')).toEqual(['open_door']);
  expect(usersOf('open_door')).toEqual(['front', '~enters']);
  expect(usersOf('Pan.Pan(int)')).toEqual(['Rack.Rack']);
});

test('operators run their methods in Rust and C#, and may in C++', async () => {
  const usersOf = await usersIn(`
    //- src/lib.rs
    struct Grams;
    impl std::ops::Add for Grams { fn add(self, other: Grams) -> Grams { other } }
    fn sums(a: Grams, b: Grams) { a + b; }
    //- Grams.cs
    class Grams {
      public static Grams operator -(Grams a, Grams b) => a;
      void Takes(Grams other) { var rest = this - other; }
    }
    //- grams.cpp
    struct Grams { Grams operator*(int count) { return *this; } };
    void scales(Grams grams) { Grams more = grams * 2; }
    //- grams.py
    class Rack:
        def __contains__(self, pan): pass
    def holds(): return 1 not in Rack()
  `);
  const used = ['Grams.add', 'operator -(Grams,Grams)', 'operator*(int)', '__contains__'];
  expect(used.map(usersOf)).toEqual([['sums'], ['Grams.Takes'], ['~scales'], ['holds']]);
});

test("C: the Linux kernel's annotations, loops and macros that take types are no syntax errors", async () => {
  const { problems } = await factsOf(
    'oven.c',
    `static DEFINE_PER_CPU(struct oven, ovens);
asmlinkage int __init heat(char __user *name) {
  list_for_each_entry(oven, &ovens, link) {
    switch (min_t(unsigned int, oven->heat, 9)) { case 1 ... 9: break; }
  }
}
module_init(heat)
`,
  );
  expect(problems).toEqual([]);
});

test('Go: new of a value', async () => {
  const usersOf = await usersIn(`
    //- oven.go
    package oven
    func size() int { return 1 }
    func run() { name := new("x"); count := new(size()); use(name, count) }
    func use(name *string, count *int) {}
  `);
  expect(usersOf('size')).toEqual(['run']);
  expect(usersOf('use')).toEqual(['run']);
});
