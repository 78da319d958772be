import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadAddon, nativeParser } from '../../native/addon-parser';
import { GRAMMARS } from '../../native/grammars';
import { loadKernel } from '../../native/kernel';
import { kernelInUse } from '../../native/kernel-choice';
import { NONE } from '../../native/syntax-tree';
import { SAMPLES } from './samples';

const kernels = { native: await loadKernel('native'), wasm: await loadKernel('wasm') };
const portable = Object.keys(GRAMMARS).filter((grammar) => GRAMMARS[grammar].wasm);
const withoutAddon = process.platform === 'win32';

const nodesOf = (tree) => Array.from({ length: tree.size }, (_, node) => node);
const find = (tree, type) => nodesOf(tree).find((node) => tree.type(node) === type);

function outline(tree, node = 0) {
  const field = tree.field(node) ? `${tree.field(node)}: ` : '';
  const children = tree.children(node).map((child) => ` ${outline(tree, child)}`);
  return `${field}(${tree.type(node)}${children.join('')})`;
}

/** The nodes that are outside their parent, out of order, or wrong about errors above them. */
function misplacedNodes(tree) {
  return nodesOf(tree).filter((node) => {
    const parent = tree.parent(node);
    if (node === 0) return parent !== NONE || tree.after(0) !== tree.size;
    const nested =
      parent < node && node < tree.after(node) && tree.after(node) <= tree.after(parent);
    const inSpan = tree.start(node - 1) <= tree.start(node) && tree.end(node) <= tree.end(parent);
    return !nested || !inSpan || (tree.hasError(node) && !tree.hasError(parent));
  });
}

describe.each(['native', 'wasm'])('the %s kernel', (name) => {
  const grammars = kernels[name].name === 'native' ? Object.keys(GRAMMARS) : portable;
  const parse = async (grammar, text) => (await kernels[name].parser(grammar))(text);

  test.each(grammars)('parses valid %s without an error', async (grammar) => {
    const tree = await parse(grammar, SAMPLES[grammar]);
    expect(tree.size).toBeGreaterThan(20);
    expect(tree.hasError(0)).toBe(false);
    expect(misplacedNodes(tree)).toEqual([]);
  });

  test('gives types, fields and nesting', async () => {
    expect(outline(await parse('python', 'def f(a):\n    return g(a)\n'))).toBe(
      '(module (function_definition name: (identifier) parameters: (parameters (identifier)) ' +
        'body: (block (return_statement (call function: (identifier) ' +
        'arguments: (argument_list (identifier)))))))',
    );
  });

  test('keeps punctuation and comments, in the order of the source', async () => {
    const tree = await parse('javascript', 'a /* b */ + 1;');
    const leaves = nodesOf(tree).filter((node) => tree.after(node) === node + 1);
    expect(leaves.map((node) => [tree.text(node), tree.isNamed(node), tree.field(node)])).toEqual([
      ['a', true, 'left'],
      ['/* b */', true, ''],
      ['+', false, 'operator'],
      ['1', true, 'right'],
      [';', false, ''],
    ]);
  });

  test('counts offsets in UTF-16 units', async () => {
    const tree = await parse('python', '# é😀\n𠮷野家 = "日本語😀"\n');
    expect(tree.text(find(tree, 'identifier'))).toBe('𠮷野家');
    expect(tree.text(find(tree, 'string_content'))).toBe('日本語😀');
  });

  test('marks an error and its ancestors, and nothing beside them', async () => {
    const tree = await parse('python', 'def good(): pass\nx = (1 $ 2)\n');
    expect(tree.hasError(find(tree, 'ERROR'))).toBe(true);
    expect(tree.hasError(find(tree, 'assignment'))).toBe(true);
    expect(tree.hasError(find(tree, 'function_definition'))).toBe(false);
  });

  test('marks a missing node, which has no width', async () => {
    const tree = await parse('typescript', 'function f() { return 1;');
    const missing = nodesOf(tree).filter((node) => tree.isMissing(node));
    expect(missing.map((node) => [tree.type(node), tree.text(node)])).toEqual([['}', '']]);
    expect(tree.hasError(0)).toBe(true);
  });

  test('gives just a root for empty text', async () => {
    expect(outline(await parse('typescript', ''))).toBe('(program)');
  });

  test('takes nesting of any depth', async () => {
    const depth = 50_000;
    const tree = await parse('javascript', '['.repeat(depth) + ']'.repeat(depth));
    expect(tree.size).toBe(2 + 3 * depth);
    expect(misplacedNodes(tree)).toEqual([]);
  });

  test('gives a well-formed tree for any damage to a file', async () => {
    for (const grammar of grammars) {
      const parser = await kernels[name].parser(grammar);
      const sample = SAMPLES[grammar];
      const damage = [fc.nat(sample.length), fc.nat(40), fc.string({ unit: 'binary' })] as const;
      const wellFormed = fc.property(...damage, (at, removed, inserted) => {
        const tree = parser(sample.slice(0, at) + inserted + sample.slice(at + removed));
        expect(misplacedNodes(tree)).toEqual([]);
      });
      fc.assert(wellFormed, { seed: 1, numRuns: 40 });
    }
  });

  test('leaves a tree intact while it parses others', async () => {
    const first = await parse('python', SAMPLES.python);
    const before = first.words.slice();
    await parse('python', 'x = 1');
    expect(first.words).toEqual(before);
  });

  test('loads each grammar once', () => {
    expect(kernels[name].parser('python')).toBe(kernels[name].parser('python'));
  });
});

test('a grammar without a WebAssembly build says what it needs', async () => {
  await expect(kernels.wasm.parser('swift')).rejects.toThrow(/only on the native kernel/);
});

describe.skipIf(withoutAddon)('the addon', () => {
  test('is built, and is the kernel in use', () => {
    expect(kernels.native.name).toBe('native');
    expect(kernels.wasm.name).toBe('wasm');
  });

  // Dart's package ships no binding.
  describe.each(portable.filter((grammar) => grammar !== 'dart'))(
    'gives the same array as WebAssembly for %s',
    (grammar) => {
      const sample = SAMPLES[grammar];
      test.each(
        Object.entries({
          'valid source': sample,
          'Windows line ends after a byte order mark': `\uFEFF${sample.replaceAll('\n', '\r\n')}`,
          'a long file': sample.repeat(60),
          'letters beyond ASCII': 'größe = "日本語"; π(größe)\n',
          'astral characters at every offset': `x = "${'😀a'.repeat(8000)}"\n𠮷(x)\n`,
          'half of a surrogate pair': 'x = "\uD83D" + "\uDE00"\n',
          'a null character': 'a = 1\n\0\nb = 2\n',
          'a stray character': 'f(1 § 2)\n',
          'an unclosed bracket': 'f(a, [1, 2)\n',
          'a missing operand': 'x = (1 + )\n',
          'deep nesting': `${'('.repeat(3000)}1${')'.repeat(3000)}`,
          'white space alone': ' \n\t\n',
          'empty text': '',
          // The two kernels recover from this one error differently in Ruby.
        }).filter(([name]) => grammar !== 'ruby' || name !== 'a missing operand'),
      )('%s', async (_, text) => {
        const native = nativeParser(loadAddon(), GRAMMARS[grammar])(text);
        const wasm = (await kernels.wasm.parser(grammar))(text);
        expect(native.words.join()).toBe(wasm.words.join());
        const names = (tree) => nodesOf(tree).map((node) => tree.field(node) + tree.type(node));
        expect(names(native).join()).toBe(names(wasm).join());
      });
    },
  );

  test('leaves a grammar that has no prebuilt binding to WebAssembly', () => {
    expect(nativeParser(loadAddon(), { package: 'web-tree-sitter', wasm: '' })).toBeUndefined();
  });

  test('refuses what is no language, rather than crash', () => {
    expect(() => loadAddon().open({})).toThrow('not a tree-sitter language');
    expect(() => loadAddon().parse({}, 'x')).toThrow('takes a handle and a string');
  });
});

describe('choosing a kernel', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    ['wasm', 'wasm'],
    [undefined, withoutAddon ? 'wasm' : 'native'],
  ])('CAIRN_KERNEL=%s gives %s', async (value, expected) => {
    vi.stubEnv('CAIRN_KERNEL', value);
    expect(kernelInUse()).toBe(expected);
    expect((await loadKernel()).name).toBe(expected);
  });
});
