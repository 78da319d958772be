import { execFileSync } from 'node:child_process';
import { chmodSync, linkSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SavedText } from '../../main/history/restore/saved-text';
import { WorkingFile } from '../../main/history/restore/working-file';
import { pack } from '../../main/history/store/packing';
import { testEngine } from '../support/engine';
import { commitAll, scratchProject, writeFiles } from '../support/scratch';

const cart = (rate: string, last = 'return "é"') =>
  `def rate():\n    return ${rate}\n\ndef label():\n    ${last}\n`;

async function committed(files: Record<string, string | Buffer>) {
  const root = scratchProject(files);
  commitAll(root);
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  const [{ episode_id }] = (await engine.call('list_episodes')).results;
  return {
    ...engine,
    root,
    read: (path: string) => readFileSync(join(root, path)),
    save: (saved: typeof files) => (writeFiles(root, saved), engine.call('list_episodes')),
    restore: (symbol: string, more = {}) =>
      engine.call('restore_symbol', { symbol, episode_id, ...more }),
  };
}

const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

const FORMS = {
  'a BOM and CRLF': (text) => Buffer.from(`\uFEFF${crlf(text)}`),
  'UTF-16': (text) => utf16(crlf(text)),
  'big-endian UTF-16': (text) => utf16(text).swap16(),
  'mixed line ends, and none at the end': (text) =>
    Buffer.from(text.replace('\n\n', '\n\r\n').trimEnd()),
};

test.each(Object.entries(FORMS))('an edit keeps a file with %s as it was saved', (_, saved) => {
  const file = new SavedText(saved(cart('2')));
  const text = file.spliced({ from: 1, count: 2, lines: ['def rate():', '    return 1'] });
  expect(file.encoded(text, 'cart.py')).toEqual(saved(cart('1')));
});

test('gives a patch that git takes, and applying it is an episode', async () => {
  const saved = (text) => Buffer.from(`\uFEFF${crlf(text.trimEnd())}`);
  const { save, restore, read, call, root } = await committed({ 'cart.py': saved(cart('1')) });
  chmodSync(join(root, 'cart.py'), 0o755);
  await save({ 'cart.py': saved(cart('2', 'return 5')) });

  const { patch, applied } = await restore('rate');
  expect([applied, read('cart.py')]).toEqual([false, saved(cart('2', 'return 5'))]);
  execFileSync('git', ['apply', '--check'], { cwd: root, input: patch, stdio: 'pipe' });

  const done = await restore('rate', { apply: true, agent_id: 'ada' });
  expect(read('cart.py')).toEqual(saved(cart('1', 'return 5')));
  expect(statSync(join(root, 'cart.py')).mode & 0o777).toBe(0o755);
  expect((await call('list_episodes')).results[0]).toMatchObject({
    episode_id: done.new_episode_id,
    names: ['rate'],
    agent_id: 'ada',
  });
  expect(await restore('rate', { apply: true })).toMatchObject({ patch: '', applied: false });
});

test('refuses a file that has moved on, is half typed, or holds more on the same line', async () => {
  const files = { 'cart.py': cart('1'), 'pair.js': 'function a() { return 1; } function b() {}\n' };
  const { save, restore, read, call, root } = await committed(files);
  const isRefused = async (symbol: string, path: string, more = {}) => {
    const before = read(path);
    const attempt = restore(symbol, { apply: true, ...more });
    await expect(attempt).rejects.toMatchObject({ code: 'conflict' });
    expect(read(path)).toEqual(before);
  };

  await save({ 'cart.py': cart('2') });
  const { file_hash } = await restore('rate');
  await save({ 'cart.py': cart('3') });
  await isRefused('rate', 'cart.py');
  await restore('rate');
  await isRefused('rate', 'cart.py', { file_hash });

  await save({ 'cart.py': cart('4 +* ') });
  await isRefused('rate', 'cart.py');
  await save({ 'pair.js': 'function a() { return 2; } function b() { go(); }\n' });
  await isRefused('a', 'pair.js');
  await save({ 'pair.js': 'function a() { return 2; } function b() {} start();\n' });
  await isRefused('a', 'pair.js');

  await save({ 'cart.py': cart('5') });
  await restore('rate');
  await call('unwatch_directory', { path: root });
  writeFiles(root, { 'cart.py': cart('6') });
  await isRefused('rate', 'cart.py');
});

test('brings back a deleted method, and a function whose file is gone', async () => {
  const whole =
    'class Cart {\n  add() {\n    return 1;\n  }\n\n  clear() {\n    return 2;\n  }\n}\n';
  const fee = 'def fee():\n    return 3\n';
  const { save, restore, read, root } = await committed({ 'cart.js': whole, 'old/fee.py': fee });
  rmSync(join(root, 'old'), { recursive: true });
  await save({ 'cart.js': 'class Cart {\n  add() {\n    return 1;\n  }\n}\n' });

  await restore('Cart.clear', { apply: true });
  await restore('fee', { apply: true });
  expect([read('cart.js').toString(), read('old/fee.py').toString()]).toEqual([whole, fee]);
});

/** Each is what comes before a symbol, the symbol, and what comes after. */
const LANGUAGES = {
  'a.go:Cart.Rate': [
    'package a\n\ntype Cart struct{}\n',
    '\nfunc (c Cart) Rate() int {\n\treturn 1\n}\n',
    '',
  ],
  'a.rs:Cart.rate': [
    'struct Cart;\nimpl Cart {\n    fn a() {}\n',
    '\n    #[inline]\n    fn rate() -> u8 { 1 }\n',
    '}\n',
  ],
  'A.java:A.rate': [
    'class A {\n  void a() {}\n',
    '\n  @Override\n  int rate() { return 1; }\n',
    '}\n',
  ],
  'a.rb:Cart.rate': ['class Cart\n', '  def rate\n    1\n  end\n', 'end\n'],
  'a.ts:rate': ['export const a = 0;\n', '\nexport const rate = () => {\n  return 1;\n};\n', ''],
  'a.py:Cart.rate': [
    'class Cart:\n    def a(self): ...\n',
    '\n    @property\n    def rate(self):\n        return 1\n',
    '',
  ],
};

test('restores a changed symbol, and a deleted one, in each kind of language', async () => {
  const filesWith = (change: (source: string) => string) =>
    Object.fromEntries(
      Object.entries(LANGUAGES).map(([id, [before, source, after]]) => [
        id.split(':')[0],
        before + change(source) + after,
      ]),
    );
  const original = filesWith((source) => source);
  const { save, restore, read } = await committed(original);
  for (const change of [(source) => source.replace('1', '2'), () => '']) {
    await save(filesWith(change));
    for (const id of Object.keys(LANGUAGES)) await restore(id, { apply: true });
    const paths = Object.keys(original);
    expect(paths.map((path) => read(path).toString())).toEqual(Object.values(original));
  }
});

const taxed = (percent: number) =>
  `/**\n * Adds tax at ${percent}%.\n */\nexport function tax(n) {\n  return n * 1.${percent};\n}\n`;

test('a version comes back with its own comment, also in the hard links of its file', async () => {
  const { save, restore, read, root } = await committed({ 'a.js': taxed(10) });
  linkSync(join(root, 'a.js'), join(root, '../link.js'));
  await save({ 'a.js': taxed(20) });
  const { new_episode_id } = await restore('tax', { apply: true });
  expect(read('../link.js').toString()).toBe(taxed(10));
  await restore('tax', { apply: true, episode_id: new_episode_id, before: true });
  expect(read('a.js').toString()).toBe(taxed(20));
});

test('a version that was stored without its comment takes it from git', async () => {
  const { save, restore, read, platform } = await committed({ 'a.js': taxed(10) });
  const bare = pack(
    taxed(10)
      .replace(/^[^]*\*\/\n/, '')
      .trimEnd(),
  );
  platform.userDb.prepare('UPDATE history_versions SET source = ?, doc_lines = NULL').run(bare);
  await save({ 'a.js': taxed(20) });
  await restore('tax', { apply: true });
  expect(read('a.js').toString()).toBe(taxed(10));
});

test('deleted functions return to their places with their comments, after the lines have moved', async () => {
  const define = (name: string) => `# About ${name}.\ndef ${name}():\n    return "${name}"\n`;
  const file = (...names: string[]) => names.map(define).join('\n\n');
  const { save, restore, read } = await committed({
    'a.py': file('one', 'two', 'three', 'four'),
    'b.js': `function first() {}\n\n${taxed(10)}\nfunction last() {}\n`,
  });
  const orphaned = 'function first() {}\n\n/**\n * Adds tax at 10%.\n */\n\nfunction last() {}\n';
  await save({ 'a.py': file('one', 'four'), 'b.js': orphaned });
  await save({ 'a.py': file('new', 'newer', 'one', 'four') });
  for (const name of ['three', 'two', 'tax']) await restore(name, { apply: true });
  expect(read('a.py').toString()).toBe(file('new', 'newer', 'one', 'two', 'three', 'four'));
  expect(read('b.js').toString()).toBe(`function first() {}\n\n${taxed(10)}\nfunction last() {}\n`);
});

test('a save that comes just before the write is kept', async () => {
  const { save, restore, read, root } = await committed({ 'cart.py': cart('1') });
  await save({ 'cart.py': cart('2') });
  const { write } = WorkingFile.prototype;
  const spy = vi.spyOn(WorkingFile.prototype, 'write').mockImplementation(function (bytes) {
    writeFiles(root, { 'cart.py': cart('3') });
    write.call(this, bytes);
  });
  onTestFinished(() => spy.mockRestore());
  await expect(restore('rate', { apply: true })).rejects.toMatchObject({ code: 'conflict' });
  expect(read('cart.py').toString()).toBe(cart('3'));
});
