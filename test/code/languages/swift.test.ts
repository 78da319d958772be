import { expect, test } from 'vitest';
import { callsIn, edgesIn, factsOf, outlineOf } from '../../support/resolve';

test('lists types, overloads, computed properties and the members of extensions', async () => {
  const outline = await outlineOf(`
    //- a.swift
    let limit = 3
    protocol Priced { func price() -> Int }
    struct Cart {
      var items: [Int]
      var total: Int { 0 }
      init(with item: Int) {}
    }
    extension Cart { func add(_ item: Int, to list: String) {} }
    enum Size { case small }
    typealias Carts = [Cart]
  `);
  expect(outline).toEqual([
    'constant limit 1-1',
    'interface Priced 2-2',
    'method Priced.price() 2-2',
    'struct Cart 3-7',
    'method Cart.total 5-5',
    'method Cart.init(with:Int) 6-6',
    'method Cart.add(_:Int,to:String) 8-8',
    'enum Size 9-9',
    'type Carts 10-10',
    'field Cart.items 4-4',
    'enum_member Size.small 9-9',
  ]);
});

test('gives signatures, docs and visibility', async () => {
  const { symbols } = await factsOf(
    'a.swift',
    '/// Adds.\npublic func add(n: Int) {}\nfunc b() {}',
  );
  expect(symbols.slice(1)).toMatchObject([
    { signature: 'public func add(n: Int)', doc: 'Adds.', exported: true },
    { exported: false },
  ]);
});

test('a file sees its target and those that it imports, but nothing private', async () => {
  const calls = await callsIn({
    'Sources/Bell/a.swift': 'public func ring() {}',
    'Sources/Horn/a.swift': 'public func ring() {}\npublic func honk() {}',
    'Sources/App/deep/a.swift': 'func near() {}\nprivate func hidden() {}',
    'Sources/App/b.swift':
      'import Bell\nfunc run() { near(); hidden(); ring(); Bell.ring(); honk() }',
  });
  expect(calls.map((call) => call.split(' -> ')[1])).toEqual([
    '?hidden',
    '?honk',
    'Sources/App/deep/a.swift:near()',
    'Sources/Bell/a.swift:ring()',
    'Sources/Bell/a.swift:ring()',
  ]);
});

test('a call through an injected protocol reaches it, and conformers override it', async () => {
  const project = {
    'Sources/Bell/a.swift':
      'public protocol Ringer { func ring() }\nclass Brass: Ringer { func ring() {} }',
    'Sources/Bell/b.swift': 'struct Tin { func ring() {} }\nextension Tin: Ringer {}',
    'Sources/Bell/c.swift': 'struct Wood {}\nextension Wood: Ringer { func ring() {} }',
    'Sources/Door/d.swift':
      'import Bell\nstruct Door { let r: any Ringer\nfunc open() { r.ring() } }',
  };
  const ringer = 'Sources/Bell/a.swift:Ringer';
  const conformers = ['a.swift:Brass', 'b.swift:Tin', 'c.swift:Wood'].map(
    (id) => `Sources/Bell/${id}`,
  );
  expect(await callsIn(project)).toEqual([`Sources/Door/d.swift:Door.open() -> ${ringer}.ring()`]);
  expect(await edgesIn(project, 'implements')).toEqual(
    conformers.map((id) => `${id} -> ${ringer}`),
  );
  expect(await edgesIn(project, 'overrides')).toEqual(
    conformers.map((id) => `${id}.ring() -> ${ringer}.ring()`),
  );
});

test('labels choose the overload, and a call that fits none is not confirmed', async () => {
  const calls = await callsIn(`
    //- a.swift
    func move(to x: Int) {}
    func move(by x: Int, fast: Bool = false) {}
    func move(_ x: Int, then: () -> Void) {}
    func a() { move(to: 1) }
    func b() { move(by: 1) }
    func c() { move(1) { } }
    func d() { move(from: 1) }
  `);
  expect(calls).toEqual([
    'a.swift:a() -> a.swift:move(to:Int)',
    'a.swift:b() -> a.swift:move(by:Int,fast:Bool)',
    'a.swift:c() -> a.swift:move(_:Int,then:()->Void)',
    'a.swift:d() -> ?move',
  ]);
});

test('follows initialisers, super, and the extensions of types and protocols', async () => {
  const calls = await callsIn({
    'a.swift':
      'class Base { init(n: Int) {}\nfunc save() {} }\nprotocol Named {}\nstruct Tag { let n: Int }',
    'b.swift':
      'class Cart: Base { init() { super.init(n: 1) }\noverride func save() { super.save() } }',
    'c.swift':
      'extension Named { func greet() {} }\nextension Cart: Named { func go() { greet(); Tag(n: 1) } }',
    'd.swift': 'extension String { func shout() {} }\nfunc run() { Cart().go(); "a".shout() }',
  });
  expect(calls).toEqual([
    'b.swift:Cart.init() -> a.swift:Base.init(n:Int)',
    'b.swift:Cart.save() -> a.swift:Base.save()',
    'c.swift:Cart.go() -> a.swift:Tag',
    'c.swift:Cart.go() -> c.swift:Named.greet()',
    'd.swift:run() -> b.swift:Cart.init()',
    'd.swift:run() -> c.swift:Cart.go()',
    'd.swift:run() -> d.swift:String.shout()',
  ]);
});

test.each([
  'func f(b: Bell?) { b?.ring() }',
  'func f(b: Bell?) { guard let x = b else { return }; x.ring() }',
  'func f(b: Bell?) { if let b { b.ring() } }',
  'func f(a: Any) { if let b = a as? Bell { b.ring() } }',
  'func f(all: [Bell]) { for b in all { b.ring() } }',
  'func f(all: [Bell]) { all.filter { _ in true }.forEach { $0.ring() } }',
  'func f(all: [String: Bell]) { all["a"]!.ring() }',
  'extension Bell { static let `default` = Bell() }\nfunc f() { #expect(Bell.default.ring()) }',
  'func f<T: Bell>(b: T) { b.ring() }',
  'func f(b: Bell) { let n = 1 + b.ring() }',
  'func f() async throws { try await Bell.shared.twin.ring() }',
  'func with(_ use: (Bell) -> Void) {}\nfunc f() { with { b in b.ring() } }',
])('types the receiver in %s', async (code) => {
  const calls = await callsIn({
    'bell.swift':
      'class Bell { static let shared = Bell()\nvar twin: Bell { self }\nfunc ring() -> Int {} }',
    'use.swift': code,
  });
  expect(calls.filter((call) => call.includes('ring'))).toEqual([
    expect.stringMatching(/-> bell.swift:Bell.ring\(\)$/),
  ]);
});

test('a leading dot means the expected type, and a function can be passed', async () => {
  const project = `
    //- a.swift
    struct Tone { static func low() -> Tone {} }
    func play(_ tone: Tone, then: () -> Void) {}
    func done() {}
    func run() { play(.low(), then: done) }
  `;
  expect(await callsIn(project)).toContain('a.swift:run() -> a.swift:Tone.low()');
  expect(await edgesIn(project, 'references')).toEqual(['a.swift:run() -> a.swift:done()']);
});
