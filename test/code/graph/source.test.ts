import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { writeFiles } from '../../support/scratch';
import { failureOf } from './answers';

const TEA = 'class Pot:\n    def fill(self):\n        pass\n\ndef brew():\n    return "tea"\n';

describe('get_source_window', () => {
  test('gives a symbol or a range, with context that stops at the ends', async () => {
    const { call, text } = await indexedProject({ 'src/tea.py': TEA.replaceAll('\n', '\r\n') });
    expect(await call('get_source_window', { symbol: 'brew' })).toMatchObject({
      source: 'def brew():\n    return "tea"',
      start_line: 5,
      end_line: 6,
    });
    const range = { file_path: 'tea.py', start_line: 2, end_line: 99, context: 3 };
    expect((await call('get_source_window', range)).source).toBe(TEA.trimEnd());
    expect(await text('get_source_window', { symbol: 'brew' })).toContain('5\tdef brew():');
  });

  test('is true of the file as it is now, although nothing watches it', async () => {
    const { call, root } = await indexedProject({ 'tea.py': TEA });
    await call('unwatch_directory', { path: root });
    writeFiles(root, { 'tea.py': '# Note.\n'.repeat(30) + TEA });
    expect(await call('get_source_window', { symbol: 'brew' })).toMatchObject({
      source: 'def brew():\n    return "tea"',
      start_line: 35,
    });
    writeFiles(root, { 'tea.py': 'def pour():\n    pass\n' });
    expect((await call('get_source_window', { symbol: 'tea.py:pour' })).start_line).toBe(1);
    writeFiles(root, { 'tea.py': TEA });
    expect((await failureOf(call('get_source_window', { symbol: 'pour' }))).code).toBe('not_found');
  });

  test('is bounded unless a range is given, and says how to go on', async () => {
    const { call, text } = await indexedProject({ 'long.py': 'print(1)\n'.repeat(3000) });
    const input = { file_path: 'long.py' };
    expect(await call('get_source_window', input)).toMatchObject({
      end_line: 400,
      continues_to: 3000,
    });
    expect(await text('get_source_window', input)).toContain('pass start_line 401');
    expect((await call('get_source_window', { ...input, end_line: 2000 })).end_line).toBe(2000);
  });

  test('refuses a range that holds no line', async () => {
    const { call } = await indexedProject({ 'tea.py': TEA });
    for (const input of [
      {},
      { file_path: 'tea.py', start_line: 7 },
      { file_path: 'tea.py', start_line: 3, end_line: 2 },
    ]) {
      expect((await failureOf(call('get_source_window', input))).code).toBe('invalid_params');
    }
  });

  test('reads only indexed source', async () => {
    const { call, root } = await indexedProject({ 'tea.py': TEA, '.env': 'password: HIDDEN' });
    writeFiles(join(root, '..'), { 'outside.py': 'key = "HIDDEN"' });
    symlinkSync(join(root, '../outside.py'), join(root, 'link.py'));
    for (const file_path of ['.env', 'link.py', '../outside.py', join(root, '../outside.py')]) {
      const error = await failureOf(call('get_source_window', { file_path }));
      expect(error.code).toMatch(/not_found|not_indexed|invalid_path/);
      expect(JSON.stringify(error)).not.toContain('HIDDEN');
    }
    const typo = await failureOf(call('get_source_window', { file_path: 'tae.py' }));
    expect(typo.suggestions).toMatchObject([{ id: 'tea.py' }]);
  });
});

test('get_file_outline nests the symbols of a file', async () => {
  const { call, text } = await indexedProject({ 'tea.py': TEA });
  expect(await call('get_file_outline', { file_path: 'tea.py' })).toMatchObject({
    total: 3,
    results: [
      { name: 'Pot', children: [{ name: 'fill', children: [] }] },
      { name: 'brew', children: [] },
    ],
  });
  expect(await text('get_file_outline', { file_path: 'tea.py' })).toBe(
    'tea.py (python, 6 lines): 3 symbols\nL1-3 class Pot\n  L2-3 def fill(self)\nL5-6 def brew()',
  );
});
