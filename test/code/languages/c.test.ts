import { describe, expect, test } from 'vitest';
import { isTestPath } from '../../../main/code/languages';
import { callsIn, edgesIn, factsOf, outlineOf } from '../../support/resolve';

describe('symbols', () => {
  test('lists definitions, but neither prototypes nor include guards', async () => {
    const outline = await outlineOf(`
      //- lamp.c
      #define LAMP_C
      #define WATTS 40
      #define TWICE(n) ((n) * 2)
      typedef struct { int on; } lamp;
      typedef struct wire { int length; } wire, *wire_ref;
      enum colour { RED };
      int dim(lamp *l);
      static const int limit = 3;
      int dim(lamp *l) { return 0; }
    `);
    expect(outline).toEqual([
      'constant WATTS 2-2',
      'function TWICE 3-3',
      'struct lamp 4-4',
      'struct wire 5-5',
      'type wire_ref 5-5',
      'enum colour 6-6',
      'constant limit 8-8',
      'function dim 9-9',
      'field lamp.on 4-4',
      'field wire.length 5-5',
      'enum_member colour.RED 6-6',
    ]);
  });

  test('gives signatures, docs and visibility', async () => {
    const { symbols } = await factsOf('a.c', '/** Dims. */\nint dim(int n) {}\nstatic void f() {}');
    expect(symbols.slice(1)).toMatchObject([
      { signature: 'int dim(int n)', doc: 'Dims.', exported: true },
      { exported: false },
    ]);
  });

  test('sees through an export macro, in a .h file that holds C++', async () => {
    const project = {
      'lamp.h': 'struct GLOW_EXPORT Lamp : Light { void dim(); };',
      'light.h':
        'class GLOW_API(2) Light {\n  Q_OBJECT\n public:\n  GLOW_API int on() const LOCKED(m);\n};',
    };
    expect(await outlineOf(project)).toEqual([
      'struct Lamp 1-1',
      'method Lamp.dim() 1-1',
      'class Light 1-5',
      'method Light.on()const 4-4',
    ]);
    expect(await edgesIn(project, 'extends')).toEqual(['lamp.h:Lamp -> light.h:Light']);
  });

  test('reads conditionals that cut through a definition, with either line ending', async () => {
    const text =
      '#ifdef A\nint f(int a) {\n#else\nint f() {\n#endif\n}\n#if 0\nint g() {}\n#endif\n';
    expect(await outlineOf({ 'a.c': text })).toEqual(['function f 2-6']);
    expect(await outlineOf({ 'a.c': text.replaceAll('\n', '\r\n') })).toEqual(['function f 2-6']);
  });

  test('knows test files', () => {
    expect(['db/db_test.cc', 'test/run.c', 'src/latest.c'].map((path) => isTestPath(path))).toEqual(
      [true, true, false],
    );
  });
});

describe('linkage', () => {
  test('a call goes to the definition, and a static function stays in its file', async () => {
    const project = `
      //- include/lamp/lamp.h
      int dim(int);
      #define DIM_TWICE(n) (dim(n) + dim(n))
      //- src/lamp.c
      #include <lamp/lamp.h>
      static void check(void);
      int dim(int level) { check(); }
      static void check(void) {}
      //- src/main.c
      #include "lamp/lamp.h"
      #include <stdio.h>
      int main(void) { dim(1); check(); DIM_TWICE(2); printf(""); }
    `;
    expect(await callsIn(project)).toEqual([
      'include/lamp/lamp.h:DIM_TWICE -> src/lamp.c:dim',
      'include/lamp/lamp.h:DIM_TWICE -> src/lamp.c:dim',
      'src/lamp.c:dim -> src/lamp.c:check',
      'src/main.c:main -> ?check',
      'src/main.c:main -> include/lamp/lamp.h:DIM_TWICE',
      'src/main.c:main -> src/lamp.c:dim',
    ]);
    expect(await edgesIn(project, 'imports')).toEqual([
      'src/lamp.c -> include/lamp/lamp.h',
      'src/main.c -> include/lamp/lamp.h',
    ]);
  });

  test('each program calls its own helper, and a tie is only possible', async () => {
    const calls = await callsIn({
      'client/main.c': 'void help(void); int main() { help(); }',
      'client/help.c': 'void help(void) {}',
      'server/main.c': 'void help(void) {} int main() { help(); }',
      'tool/main.c': 'void help(void); int main() { help(); }',
    });
    expect(calls).toEqual([
      'client/main.c:main -> client/help.c:help',
      'server/main.c:main -> server/main.c:help',
      'tool/main.c:main ~> client/help.c:help',
      'tool/main.c:main ~> server/main.c:help',
    ]);
  });

  test('a macro counts only where it is included, however circular the includes', async () => {
    const calls = await callsIn({
      'a.h': '#include "b.h"\n',
      'b.h': '#include "a.h"\n#define glow() 1\n',
      'in.c': '#include "a.h"\nvoid f() { glow(); }',
      'out.c': 'void g() { glow(); }',
    });
    expect(calls).toEqual(['in.c:f -> b.h:glow', 'out.c:g -> ?glow']);
  });

  test('a local hides a function, a function hides a struct, and a callback is a use', async () => {
    const project = `
      //- a.c
      struct info { int a; };
      void info(void) {}
      void tick(void) {}
      void run(void (*tick)(void)) { tick(); info(); }
      void start(void) { run(tick); }
    `;
    expect(await callsIn(project)).toEqual(['a.c:run -> a.c:info~2', 'a.c:start -> a.c:run']);
    expect(await edgesIn(project, 'references')).toEqual(['a.c:start -> a.c:tick']);
  });

  test('hundreds of programs each keep to their own function', async () => {
    const text = 'void help(void) {} int main() { help(); }';
    const paths = Array.from({ length: 300 }, (_, index) => `p${index}.c`);
    const calls = await callsIn(Object.fromEntries(paths.map((path) => [path, text])));
    expect(calls).toEqual(paths.map((path) => `${path}:main -> ${path}:help`).sort());
  });
});

describe('C++', () => {
  const shapes = `
      //- pen.h
      namespace art {
      struct Tool { virtual void use() = 0; void drop() {} };
      class Pen : public Tool {
       public:
        Pen(int width = 1);
        void use() override;
        Pen& draw(int n);
        Pen& draw(const char* text);
      };
      void sign(Pen& pen);
      }
      //- pen.cc
      #include "pen.h"
      namespace art {
      Pen::Pen(int width) {}
      void Pen::use() { draw(1); this->drop(); }
      Pen& Pen::draw(int n) { return *this; }
      }
      art::Pen& art::Pen::draw(const char*) { Tool::drop(); }
      void art::sign(Pen& pen) { pen.use(); }
  `;
  const callsFrom = async (code: string) => {
    const calls = await callsIn(
      `${shapes}\n      //- use.cc\n      #include "pen.h"\n      ${code}`,
    );
    return calls
      .filter((call) => call.startsWith('use.cc'))
      .map((call) => call.replace(/^.*?> /, ''));
  };

  test('an out-of-line definition sees its class and its namespace', async () => {
    expect(await callsIn(shapes)).toEqual([
      'pen.cc:Pen.use() -> pen.cc:Pen.draw(int)',
      'pen.cc:Pen.use() -> pen.h:Tool.drop()',
      'pen.cc:art.Pen.draw(const char*) -> pen.h:Tool.drop()',
      'pen.cc:art.sign(Pen&) -> pen.cc:Pen.use()',
    ]);
    expect(await edgesIn(shapes, 'overrides')).toEqual([
      'pen.cc:Pen.use() -> pen.h:Tool.use()',
      'pen.h:Pen.use() -> pen.h:Tool.use()',
    ]);
  });

  test('follows construction, overloads, chains and interfaces', async () => {
    const code =
      'void f(art::Tool* t) { art::Pen p; p.draw("a").draw(2); t->use(); art::sign(p); }';
    expect(await callsFrom(code)).toEqual([
      'pen.cc:Pen.Pen(int)',
      'pen.cc:Pen.draw(int)',
      'pen.cc:art.Pen.draw(const char*)',
      'pen.cc:art.sign(Pen&)',
      'pen.h:Tool.use()',
    ]);
  });

  test.each([
    'using namespace art; void f(Tool t) { t.drop(); }',
    'using art::Tool; void f(Tool& t) { t.drop(); }',
    'namespace a = ::art; typedef a::Tool T; using U = T; void f(U* t) { (*t).drop(); }',
    'void f(std::unique_ptr<art::Tool> t) { t->drop(); t.reset(); }',
    'void f(std::vector<std::shared_ptr<art::Tool>> v) { for (auto& t : v) t->drop(); }',
    'void f() { std::vector<art::Tool*> rows[2]; rows[0][1]->drop(); }',
    'void f(std::map<int, art::Tool> m) { m.find(1)->second.drop(); }',
    'void f(std::map<int, art::Tool> m) { for (auto& [k, t] : m) t.drop(); }',
    'template <class T> struct Box { T* item; }; void f(Box<art::Tool> b) { b.item->drop(); }',
    'void f(void* p) { auto t = static_cast<art::Tool*>(p); [&] { t->drop(); }(); }',
    'struct Case { art::Tool t; }; TEST_F(Case, Drops) { t.drop(); }',
  ])('types the receiver in %s', async (code) => {
    expect((await callsFrom(code)).filter((to) => to !== '?TEST_F')).toEqual(['pen.h:Tool.drop()']);
  });

  test('does not guess at the members of a type parameter', async () => {
    expect(await callsFrom('template <class T> void f(T t) { t.drop(); }')).toEqual(['?drop']);
  });
});

test("the compiler's own copy runs none of a type's constructors", async () => {
  const calls = await callsIn(`
    //- pot.cpp
    struct Pot { Pot() {} };
    struct Pan { Pan(int size) {} };
    struct Lid { Lid() {} Lid(const Lid &other) {} };
    void copy(Pot &pot, Pan &pan, Lid &lid) { Pot a(pot); Pan b(pan); Lid c(lid); }
    void make() { Pot a; Pan b(1); }
  `);
  expect(calls.map((call) => call.replaceAll('pot.cpp:', ''))).toEqual([
    expect.stringMatching(/^copy.* -> Lid\.Lid.*Lid/),
    expect.stringMatching(/^copy.* -> Pan$/),
    expect.stringMatching(/^copy.* -> Pot$/),
    expect.stringMatching(/^make.* -> Pan\.Pan/),
    expect.stringMatching(/^make.* -> Pot\.Pot/),
  ]);
});

test.each([
  'struct Pot {\n  POT_API Pot(int n) : n(n) {}\n  POT_API ~Pot();\n  POT_API operator bool() const;\n};',
  'POT_INLINE kitchen::Pot::Pot(int n) {}',
  'POT_EXPORT template <class T> struct Pot {};',
  'template <class T> POT_INLINE constexpr auto fill(T t) -> T { return t; }',
  'template <class T, POT_ENABLE_IF(!is_pot<T>::value && sizeof(T) > 1)>\nvoid fill(T t) {}',
  'void fill() {\n  POT_TRY { boil(); }\n  POT_CATCH(...) {}\n}',
  'POT_PRAGMA(diagnostic ignored "-Wall")\nvoid fill() {}',
  'void fill(int n) { Pot** pots = new Pot*[n]; }',
])('reads %j without a syntax error', async (code) => {
  expect((await factsOf('pot.cpp', code)).problems).toEqual([]);
});

describe('overloads that only a compiler tells apart are possible', () => {
  const arrowsIn = async (code: string) => {
    const calls = await callsIn({ 'pot.cpp': code });
    return calls.filter((call) => call.includes(':use(')).map((call) => call.match(/[-~]> \??/)[0]);
  };

  test.each([
    'template <class T, IF_ENABLE_IF(big<T>)> void f(T t) {}\ntemplate <class T> void f(T t) {}\nvoid use() { f(1); }',
    'template <class T> void f() {}\ntemplate <> void f<char>() {}\nvoid use() { f<int>(); }',
    'template <class T> void f(T t) {}\nvoid f(double d) {}\nvoid use() { f(1); }',
    'struct Pot { int f() {} int f() const {} };\nvoid use(const Pot& pot) { pot.f(); }',
  ])('%s', async (code) => {
    expect(await arrowsIn(code)).toEqual(['~> ', '~> ']);
  });

  test('and so is a call on what they give', async () => {
    const code = `struct A { void g() {} }; struct B { void g() {} };
      struct Pot { A f() {} B f() const {} };
      void use(Pot pot) { pot.f().g(); }`;
    expect(await arrowsIn(code)).toEqual(['-> ?', '~> ', '~> ']);
  });

  test('as is a method that takes another number of arguments', async () => {
    const code = 'struct File { void close() {} void use() { GLOBAL(close(3)); } };';
    expect(await callsIn({ 'a.cpp': code })).toContain('a.cpp:File.use() ~> a.cpp:File.close()');
  });

  test('but type arguments rule out a plain function', async () => {
    const code = 'void f(int n) {}\ntemplate <class T> void f(T t) {}\nvoid use() { f<int>(1); }';
    expect(await callsIn({ 'a.cpp': code })).toEqual(['a.cpp:use() -> a.cpp:f(T)']);
  });
});

test('what each branch of a conditional defines is a possible target', async () => {
  const code = '#if FAST\nvoid f() {}\n#else\nvoid f() {}\n#endif\nvoid use() { f(); }';
  expect(await callsIn({ 'a.c': code })).toEqual(['a.c:use ~> a.c:f', 'a.c:use ~> a.c:f~2']);
});
