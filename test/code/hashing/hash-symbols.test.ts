import { expect, test } from 'vitest';
import { hashSymbols } from '../../../main/code/parsing/hashing/hash-symbols';
import { loadKernel } from '../../../native/kernel';

const kernel = await loadKernel();
const symbolsOf = (path, text) => hashSymbols(path, `${text}\n`, kernel);
const hashesOf = async (path, text) => (await symbolsOf(path, text)).map(({ astHash }) => astHash);

test.each([
  [
    'a.py',
    `def f(a,b): return g('x',a), b`,
    `def f(\n a, b,\n):\n    # Why.\n    return (g("x", (a)), b)`,
  ],
  [
    'a.py',
    `class A():\n  '''It's\n  so. '''\n  n = .50`,
    `class A:\n    """It's\n    so."""\n\n    n = 0.5`,
  ],
  ['a.py', `def f():\n  return a + \\\n b`, `def f():\n  return (a +\n    b)`],
  [
    'a.ts',
    `const f = x => ({'a': new B, c: 'it\\'s'})`,
    `const f = (x) => ({\n a: new B(), c: "it's", // Why.\n});`,
  ],
  [
    'a.ts',
    `type T = A | B\ninterface I { a: 1, b: 2 }`,
    `type T =\n | A\n | B;\ninterface I {\n a: 1;\n b: 2;\n}`,
  ],
  [
    'a.tsx',
    `function F() { return <p>a b <i/></p> }`,
    `function F() {\n return (\n<p>\n a\n b{' '}\n<i />\n</p>\n);\n}`,
  ],
  [
    'a.go',
    `package a\nfunc f() { g(1); h((2)) }`,
    `package a\n\nfunc f() {\n\tg(\n1,\n)\n\th(2)\n}`,
  ],
  ['a.rs', `fn f(a: u8) -> P { P { a } }`, `/// Why.\nfn f(\n a: u8,\n) -> P {\n P { a, }\n}`],
  ['a.py', `def f(): g('a '\n  f'{b}')`, `def f(): g(f"a {b}")`],
  ['a.rb', `def f a\n g 'x'\nend`, `def f(a)\n  g("x")\nend`],
  ['a.php', `<?php function f() { return 'x'; }`, `<?php\nfunction f()\n{\n return ("x");\n}`],
  [
    'A.java',
    `class A { int f() { return (1); } }`,
    `class A {\n /** Why. */\n int f() {\n return 1;\n }\n}`,
  ],
  [
    'A.svelte',
    `<script>let a = 'x'</script><p class='b'>{a}</p>`,
    `<script>\n let a = "x";\n</script>\n\n<p class="b">\n{a}\n</p>`,
  ],
])('formatting %s changes no hash: %s', async (path, before, after) => {
  expect(await hashesOf(path, after)).toEqual(await hashesOf(path, before));
});

test.each([
  ['a.py', `def f(): return (a + b) * c`, `def f(): return a + b * c`],
  ['a.py', `def f(): return (a,)`, `def f(): return (a)`],
  ['a.py', `def f():\n if a:\n  b()\n  c()`, `def f():\n if a:\n  b()\n c()`],
  ['a.py', `def f(): return 'a  b'`, `def f(): return 'a b'`],
  ['a.py', `def f(): return 1`, `def f(): return 1.0`],
  ['a.py', `def f(): return g`, `def f(): return g()`],
  ['a.js', `function f() { for (a; ; ) b() }`, `function f() { for (; a; ) b() }`],
  ['a.js', 'function f() { return `a ${b}` }', 'function f() { return `a  ${b}` }'],
  ['a.rs', `fn f() { vec![a; b] }`, `fn f() { vec![a, b] }`],
  ['a.rb', `def f\n '#{a}'\nend`, `def f\n "#{a}"\nend`],
  ['a.go', `package a\nfunc f() { g("a\\n b") }`, `package a\nfunc f() { g("a\\nb") }`],
  ['A.svelte', `<p>One</p>`, `<p>Two</p>`],
])('a change of meaning in %s changes the hash: %s', async (path, before, after) => {
  expect((await hashesOf(path, after))[1]).not.toBe((await hashesOf(path, before))[1]);
});

test('a class has its methods in its hash, but not in its own', async () => {
  const [, before] = await symbolsOf('a.py', 'class A:\n  def f(self): return 1');
  const [, after] = await symbolsOf('a.py', 'class A:\n  def f(self): return 2');
  expect([after.astHash === before.astHash, after.ownHash === before.ownHash]).toEqual([
    false,
    true,
  ]);
});

test('only the half-typed symbol is broken', async () => {
  const symbols = await symbolsOf(
    'a.py',
    'def f():\n  a = 1\n  return (a +\n\ndef g():\n  return 1',
  );
  expect(symbols.filter(({ brokenLines }) => brokenLines === 0).map(({ name }) => name)).toEqual([
    'g',
  ]);
});
