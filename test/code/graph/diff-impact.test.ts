import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { commitAll, filesOf, git, scratchProject, writeFiles } from '../../support/scratch';
import { failureOf, idsOf } from './answers';

const FILES = filesOf(`
  //- größe/rates one.py
  def spare():
      return 0
  //- rates.py
  def tax():
      return 1

  def fee():
      return 2
  //- cart.py
  from rates import tax, fee

  def total():
      return tax()

  def ship():
      return fee()
  //- test_cart.py
  from cart import total

  def test_total():
      total()
  //- notes.txt
  Notes.
`);
const RATES = FILES['rates.py'];

async function committedProject() {
  const root = scratchProject(FILES);
  commitAll(root);
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true, watch: false });
  const impact = (input = {}) => engine.call('get_diff_impact', input);
  return { ...engine, root, impact };
}

describe('uncommitted work', () => {
  test('is nothing when files were only touched', async () => {
    const { root, impact } = await committedProject();
    for (const path of Object.keys(FILES)) utimesSync(join(root, path), 1, 1);
    expect(await impact()).toMatchObject({ changed_files: [], total: 0 });
  });

  test('has a file of Git LFS only when its content has changed', async () => {
    const { root, impact } = await committedProject();
    const oid = createHash('sha256').update('pixels').digest('hex');
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 6\n`;
    writeFiles(root, {
      '.gitattributes': '*.psd filter=lfs\n',
      'a.psd': pointer,
      'b.psd': pointer,
    });
    commitAll(root);
    writeFiles(root, { 'a.psd': 'pixels', 'b.psd': 'voxels' });
    expect((await impact()).changed_files).toMatchObject([{ file_path: 'b.psd' }]);
  });

  test('covers staged, unstaged and untracked files, but not code that only moved', async () => {
    const { root, impact } = await committedProject();
    writeFiles(root, { 'größe/rates one.py': 'def spare():\n    return 9\n' });
    git(root, 'add', '--all');
    writeFiles(root, {
      'rates.py': `def first():\n    pass\n\n\n${RATES.replace('1', '5')}`,
      'new.py': 'def fresh():\n    pass\n',
      'notes.txt': 'More notes.',
    });
    const answer = await impact();
    expect(idsOf(answer.changed_symbols)).toEqual([
      'größe/rates one.py:spare',
      'new.py:fresh',
      'rates.py:first',
      'rates.py:tax',
    ]);
    expect(idsOf(answer.results)).toEqual(['cart.py:total', 'test_cart.py:test_total']);
    expect(answer.test_files).toEqual(['test_cart.py']);
    expect(answer.risk).toMatchObject({ level: 'unknown' });
    expect(answer.changed_files).toContainEqual({
      file_path: 'notes.txt',
      change: 'modified',
      indexed: false,
    });
  });

  test('sees no change in another encoding or line end', async () => {
    const { root, impact } = await committedProject();
    const utf16 = Buffer.from(`\ufeff${RATES.replaceAll('\n', '\r\n')}`, 'utf16le');
    writeFiles(root, { 'rates.py': utf16 });
    expect((await impact()).changed_symbols).toEqual([]);
  });

  test('names what still calls a deleted function or file', async () => {
    const { root, impact, text } = await committedProject();
    writeFiles(root, { 'rates.py': RATES.slice(RATES.indexOf('def fee')) });
    expect(await impact()).toMatchObject({
      deleted_symbols: [
        {
          name: 'tax',
          callers: [{ name: 'total', line: 4 }],
          other_users: [{ id: 'cart.py', line: 1 }],
        },
      ],
      test_files: ['test_cart.py'],
      risk: { level: 'high' },
    });
    expect(await text('get_diff_impact')).toContain('still used: rates.py:tax\n  cart.py:total');

    rmSync(join(root, 'rates.py'));
    const { deleted_symbols } = await impact();
    expect(deleted_symbols.map(({ callers }) => idsOf(callers))).toEqual([
      ['cart.py:total'],
      ['cart.py:ship'],
    ]);
  });

  test('does not take a function that moved, with its callers, for one in use', async () => {
    const { root, impact } = await committedProject();
    git(root, 'mv', 'rates.py', 'prices.py');
    writeFiles(root, {
      'cart.py': `# Once in rates.\n${FILES['cart.py'].replace('rates', 'prices')}`,
    });
    const { deleted_symbols, risk } = await impact();
    expect(deleted_symbols).toMatchObject(Array(2).fill({ callers: [], other_users: [] }));
    expect(risk.level).not.toBe('high');
  });

  test('counts everything as new before the first commit', async () => {
    const root = scratchProject({ 'a.py': 'def one():\n    pass\n' });
    git(root, 'init', '--quiet');
    git(root, 'add', '--all');
    const { call } = await testEngine();
    await call('index_directory', { path: root, wait: true });
    expect(idsOf((await call('get_diff_impact')).changed_symbols)).toEqual(['a.py:one']);
  });

  test("runs none of the repository's programs, and leaves its index alone", async () => {
    const { root, impact } = await committedProject();
    const marker = join(root, '.git', 'ran');
    const program = `sh -c "touch '${marker}'; cat"`;
    for (const key of ['filter.x.clean', 'diff.x.textconv', 'diff.external', 'core.fsmonitor']) {
      git(root, 'config', key, program);
    }
    writeFiles(root, { '.gitattributes': '* filter=x diff=x\n', 'rates.py': `${RATES}\nx = 1\n` });
    utimesSync(join(root, 'cart.py'), 1, 1);
    const index = readFileSync(join(root, '.git', 'index'));
    expect((await impact()).changed_files).toHaveLength(2);
    expect(existsSync(marker)).toBe(false);
    expect(readFileSync(join(root, '.git', 'index'))).toEqual(index);
  });
});

describe('a base', () => {
  test('counts the work since the branches parted', async () => {
    const { root, impact } = await committedProject();
    git(root, 'branch', 'work');
    writeFiles(root, { 'rates.py': RATES.replace('2', '7') });
    commitAll(root);
    git(root, 'checkout', '--quiet', 'work');
    writeFiles(root, { 'rates.py': RATES.replace('1', '5') });
    commitAll(root);
    expect(idsOf((await impact({ base: 'main' })).changed_symbols)).toEqual(['rates.py:tax']);
  });

  test('must be a revision, in a git repository', async () => {
    const { impact } = await committedProject();
    for (const base of ['nowhere', '--all']) {
      expect((await failureOf(impact({ base }))).code).toBe('not_found');
    }
    const plain = await indexedProject(FILES);
    expect((await failureOf(plain.call('get_diff_impact'))).fix).toContain('"diff"');
  });
});

describe('a patch', () => {
  test.each([
    ['an edit', { 'rates.py': RATES.replace('2', '7') }, ['rates.py:fee'], []],
    ['an added line', { 'rates.py': `${RATES}    pass\n` }, ['rates.py:fee'], []],
    ['a deletion', { 'rates.py': 'def tax():\n    return 1\n' }, [], ['rates.py:fee']],
  ])('gives the same answer for %s whether applied or not', async (_, edit, changed, deleted) => {
    const { root, impact } = await committedProject();
    writeFiles(root, edit);
    const diff = `${git(root, 'diff')}\n`;
    const applied = await impact({ diff });
    git(root, 'checkout', '--quiet', '.');
    for (const answer of [applied, await impact({ diff: diff.replaceAll('\n', '\r\n') })]) {
      expect(idsOf(answer.changed_symbols)).toEqual(changed);
      expect(idsOf(answer.deleted_symbols)).toEqual(deleted);
      expect(idsOf(answer.results)).toEqual(
        deleted.length ? ['cart.py:ship', 'cart.py'] : ['cart.py:ship'],
      );
    }
  });

  test('falls back on its line numbers when it does not fit, and says so', async () => {
    const { impact } = await committedProject();
    const answer = await impact({ diff: '--- rates.py\n+++ rates.py\n@@ -5 +5 @@\n-old\n+new\n' });
    expect(idsOf(answer.changed_symbols)).toEqual(['rates.py:fee']);
    expect(answer.risk.reasons.join()).toContain('does not fit');
  });

  test('must be a diff of files in the repository', async () => {
    const { impact } = await committedProject();
    const codes = [];
    for (const input of [
      { diff: 'make it faster' },
      { diff: '--- a/x.py\n+++ b/x.py\n@@ -1,5 +1,5 @@\nwhat\n' },
      { diff: '--- a/../x.py\n+++ b/../x.py\n@@ -1 +1 @@\n-a\n+b\n' },
      { diff: '', base: 'main' },
    ]) {
      codes.push((await failureOf(impact(input))).code);
    }
    expect(codes).toEqual(['invalid_params', 'invalid_params', 'invalid_path', 'invalid_params']);
  });
});
