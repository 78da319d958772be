import { describe, expect, test } from 'vitest';
import { callsIn, edgesIn, factsOf, outlineOf, usersIn } from '../../support/resolve';

const OVEN = `#[derive(Clone)]
pub struct Oven { heat: u8 }
impl Oven { pub fn heat(&self) {} }
`;

/** What the function `run` in `code` calls, without file names. */
async function calleesOf(code: string) {
  const calls = await callsIn({
    'src/oven.rs': OVEN,
    'src/lib.rs': `mod oven;\nuse oven::Oven;\n${code}\n`,
  });
  return calls
    .filter((call) => call.startsWith('src/lib.rs:run '))
    .map((call) => call.replace(/^\S+ (-> )?|src\/\w+\.rs:/g, ''));
}

describe('symbols', () => {
  test('lists items with their attributes, and fields', async () => {
    const outline = await outlineOf(`
      //- lib.rs
      #[derive(Debug)]
      struct Cart { items: u8 }
      enum Size { Small, Large(u8) }
      trait Payer { fn pay(&self); }
      impl<'a> Payer for &'a Cart { fn pay(&self) {} }
      mod inner { const LIMIT: u8 = 3; }
      type Ids = Vec<u8>;
      macro_rules! twice { () => {} }
    `);
    expect(outline).toEqual([
      'struct Cart 1-2',
      'enum Size 3-3',
      'trait Payer 4-4',
      'method Payer.pay 4-4',
      'method Cart.pay 5-5',
      'namespace inner 6-6',
      'constant inner.LIMIT 6-6',
      'type Ids 7-7',
      'function twice 8-8',
      'field Cart.items 2-2',
      'enum_member Size.Small 3-3',
      'enum_member Size.Large 3-3',
    ]);
  });

  test('keeps signatures, comments and visibility', async () => {
    const source =
      '//! Cooks.\n\n/// Fries\n/// well.\n#[inline]\npub fn fry(n: u8) -> u8 { n }\npub(crate) fn own() {}\n';
    expect((await factsOf('lib.rs', source)).symbols).toMatchObject([
      { doc: 'Cooks.' },
      { signature: 'pub fn fry(n: u8) -> u8', doc: 'Fries well.', exported: true },
      { exported: false },
    ]);
  });
});

describe('paths', () => {
  test('tells a free function from a method of its name', async () => {
    const calls = await callsIn(`
      //- time.rs
      pub fn tick() {}
      //- clock.rs
      use crate::time::tick;
      struct Clock;
      impl Clock { fn tick(&self) {} fn go(&self) { tick(); self.tick(); } }
    `);
    expect(calls).toEqual([
      'clock.rs:Clock.go -> clock.rs:Clock.tick',
      'clock.rs:Clock.go -> time.rs:tick',
    ]);
  });

  test.each([
    'fn run() { crate::farm::feed::feed() }',
    'fn run() { super::super::farm::feed() }',
    'use crate::farm::{self as f, feed::{self}}; fn run() { f::feed() }',
    'use crate::{farm::feed as give}; fn run() { give() }',
    'use std::io::*; use crate::farm::*; fn run() { feed() }',
    'fn run() { use self::up::feed; feed() } mod up { pub use crate::all::*; }',
    'use crate::farm::feed; mod tests { use super::*; fn run() { feed() } }',
  ])('follows %s', async (code) => {
    const calls = await callsIn({
      'src/main.rs': 'mod farm; mod deep; #[path = "x/y.rs"] mod all;',
      'src/x/y.rs': 'pub use super::farm::*;',
      'src/farm/mod.rs': 'pub mod feed; pub use feed::feed;',
      'src/farm/feed.rs': 'pub fn feed() {}',
      'src/deep.rs': 'mod user;',
      'src/deep/user.rs': code,
    });
    expect(calls).toEqual([expect.stringMatching(/run -> src\/farm\/feed.rs:feed$/)]);
  });

  test('crosses the crates of a workspace, and leaves dependencies out', async () => {
    const calls = await callsIn(`
      //- Cargo.toml
      [workspace.dependencies]
      kit = { path = "tools", package = "tool-kit" }
      //- tools/Cargo.toml
      package.name = "tool-kit"
      lib.path = "root.rs"
      //- tools/root.rs
      pub fn saw() {}
      #[macro_export]
      macro_rules! cut { () => {} }
      //- tools/tests/it.rs
      mod common;
      fn check() { tool_kit::saw(); common::prepare() }
      //- tools/tests/common/mod.rs
      pub fn prepare() {}
      //- app/Cargo.toml
      package.name = "app"
      dependencies = { kit.workspace = true, serde = "1" }
      //- app/src/main.rs
      fn main() { kit::saw(); kit::cut!(); serde::saw(); std::mem::drop(1); println!() }
    `);
    expect(calls).toEqual([
      'app/src/main.rs:main -> tools/root.rs:cut',
      'app/src/main.rs:main -> tools/root.rs:saw',
      'tools/tests/it.rs:check -> tools/root.rs:saw',
      'tools/tests/it.rs:check -> tools/tests/common/mod.rs:prepare',
    ]);
  });

  test('lists a broken manifest, and ends on cycles', async () => {
    expect((await factsOf('Cargo.toml', '\n[package')).problems).toMatchObject([{ line: 2 }]);
    const cycles = `mod a { pub use super::b::*; } mod b { pub use super::a::*; }
      trait A: B {} trait B: A {} struct P; impl Deref for P { type Target = P; }
      fn run(x: &dyn A, p: P) { a::lost(); x.gone(); p.away() }`;
    expect(await calleesOf(cycles)).toEqual(['?away', '?gone', '?lost']);
  });
});

describe('receivers', () => {
  test.each([
    'fn run(o: &mut Oven) { let o = o.clone(); o.heat() }',
    'fn run(o: Option<Box<Oven>>) { o.as_ref()?.heat() }',
    'fn run(o: std::io::Result<Oven>) { if let Ok(o) = o { o.heat() } }',
    'use std::sync::{Arc, Mutex}; fn run(o: Arc<Mutex<Oven>>) { o.lock().unwrap().heat() }',
    'fn run(all: &[Oven]) { for (_, o) in all.iter().enumerate() { o.heat() } }',
    'fn run(all: Vec<Oven>) { all.iter().map(|o| (o, 1)).for_each(|(o, _)| o.heat()) }',
    'enum E { A(u8, Oven), B { o: Oven } } fn run(e: E) { match e { E::A(_, o) if o.heat() => {} } }',
    'enum E { B { o: Oven } } fn run(e: E) { let E::B { o } = e else { return }; o.heat() }',
    'struct W(Oven); impl Deref for W { type Target = Oven; } fn run(w: W) { w.heat() }',
    'struct K { heat: Oven } fn run(k: K) { k.heat.heat() }',
    'type Stove = Oven; fn run(s: Stove) { Stove::heat(&s) }',
    'fn run(o: Oven) { assert_eq!(Some(&o).unwrap().heat(), 1, "{}", x = 2) }',
    'fn run(all: Vec<Oven>) { println!("{}", all.iter().any(|o| o.heat())) }',
    'fn run(o: Oven) { let o = || { o.heat() }; }',
  ])('%s', async (code) => {
    expect(await calleesOf(code)).toEqual(['Oven.heat']);
  });

  test('carries type arguments through impls, `Self`, futures and callbacks', async () => {
    const code = `
      struct Pot<T>(T);
      impl<U> Pot<U> { fn new(u: U) -> Self { Self(u) } async fn get(&self) -> &U {} }
      fn each<F>(f: F) where F: Fn(&Oven) {}
      fn run(o: Oven) { Pot::new(o).get().await.heat(); each(|o| o.heat()) }`;
    expect(await calleesOf(code)).toEqual(['Pot.get', 'Pot.new', 'each', 'Oven.heat', 'Oven.heat']);
  });
});

describe('traits', () => {
  const project = `
    //- lib.rs
    mod bell;
    pub trait Loud {}
    pub trait Ringer: Loud { fn ring(&self); fn twice(&self) { self.ring() } }
    impl Ringer for bell::Brass { fn ring(&self) {} }
    fn bound<T: Ringer + Send>(t: T) { t.ring() }
    fn boxed(r: Box<dyn Ringer>) { r.ring() }
    fn known(b: bell::Brass) { b.ring(); b.twice() }
    //- bell.rs
    pub struct Brass;
  `;

  test('targets the impl of a known type, and the trait otherwise', async () => {
    expect((await callsIn(project)).map((call) => call.replaceAll('lib.rs:', ''))).toEqual([
      'Ringer.twice -> Ringer.ring',
      'bound -> Ringer.ring',
      'boxed -> Ringer.ring',
      'known -> Brass.ring',
      'known -> Ringer.twice',
    ]);
  });

  test('links types and methods to their traits', async () => {
    expect(await edgesIn(project, 'implements')).toEqual(['bell.rs:Brass -> lib.rs:Ringer']);
    expect(await edgesIn(project, 'overrides')).toEqual([
      'lib.rs:Brass.ring -> lib.rs:Ringer.ring',
    ]);
    expect(await edgesIn(project, 'extends')).toEqual(['lib.rs:Ringer -> lib.rs:Loud']);
    expect(await edgesIn(project, 'imports')).toEqual(['lib.rs -> bell.rs']);
  });

  test('chooses among impls by the argument, and doubts them where it is unknown', async () => {
    const code = `struct A; struct B;
      impl From<A> for B { fn from(a: A) -> B {} } impl From<Oven> for B { fn from(o: Oven) -> B {} }
      fn run(o: Oven) { B::from(o); B::from(todo!()); }`;
    expect(await calleesOf(code)).toEqual(['B.from~2', '~> B.from', '~> B.from~2']);
  });

  test("keeps a call open that may reach a trait on a library's type", async () => {
    const code = `trait Ext { fn tidy(&self) {} } impl<T> Ext for T {}
      fn run(p: std::path::PathBuf) { p.tidy(); p.pop(); }`;
    expect(await calleesOf(code)).toEqual(['?tidy']);
  });
});

test('each variant that a cfg chooses among is possible', async () => {
  const calls = await callsIn(`
    //- src/lib.rs
    #[cfg(unix)] fn open() {}
    #[cfg(windows)] fn open() {}
    struct Counter;
    impl Counter { fn load(&self) {} }
    #[cfg(small)] type Count = Counter;
    #[cfg(not(small))] type Count = std::sync::atomic::AtomicU64;
    fn run(count: Count) { open(); count.load(); }
  `);
  expect(calls.map((call) => call.replaceAll('src/lib.rs:', ''))).toEqual([
    'run ~> Counter.load',
    'run ~> open',
    'run ~> open~2',
  ]);
});

test.each([
  ['past a trait that Box has', 'fn run(oven: Arc<Oven>) { oven.heat(); }'],
  ['through NonNull', 'fn run(oven: std::ptr::NonNull<Oven>) { oven.as_ref().heat(); }'],
  ['through ready!', 'fn run(oven: std::task::Poll<Oven>) { ready!(oven).heat(); }'],
  ['through a projection', 'struct K { oven: Oven } fn run(k: K) { k.project().oven.heat(); }'],
])('reaches a method %s', async (_, code) => {
  const users = await usersIn(`
    //- src/lib.rs
    use std::sync::Arc;
    struct Oven;
    impl Oven { fn heat(&self) {} }
    trait Warm { fn heat(&self) {} }
    impl<T> Warm for Box<T> {}
    ${code}
  `);
  expect(users('Oven.heat')).toEqual(['run']);
});

test("the number of arguments tells a type's own method from a trait's", async () => {
  const calls = await callsIn(`
    //- src/lib.rs
    struct Table;
    impl Table { fn fmt(&mut self) {} }
    impl Display for Table { fn fmt(&self, f: &mut Formatter) {} }
    fn show(table: &Table, f: &mut Formatter) { table.fmt(f); }
    fn tidy(table: &mut Table) { table.fmt(); Table::fmt(table); }
  `);
  expect(calls.map((call) => call.replaceAll('src/lib.rs:', ''))).toEqual([
    'show -> Table.fmt~2',
    'tidy -> Table.fmt',
    'tidy -> Table.fmt',
  ]);
});
