import { execSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { unpackContent } from '../../main/history/store/contents';
import { testEngine } from '../support/engine';
import { commitAll, git, scratchProject, writeFiles } from '../support/scratch';
import { sessionIn, SHOP, taxWith } from './support';

const KEY = ['ghp', 'Zq8LmN3pR7sT1vX5yB9dF2hJ6kW4cE0aG8uI'].join('_');
const numbered = (...changed: [number, string][]) =>
  Array.from(
    { length: 12 },
    (_, at) => `${new Map(changed).get(at + 1) ?? `line ${at + 1}`}\n`,
  ).join('');

async function working(committed: object, uncommitted = {}, prepare?: (root: string) => void) {
  const root = scratchProject(committed);
  prepare?.(root);
  commitAll(root);
  writeFiles(root, uncommitted);
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true, embed: false });
  await engine.history.caughtUp({ root });
  return {
    ...engine,
    root,
    session: (id = 'one') => sessionIn({ ...engine, root }, id),
    undo: (input = {}) => engine.call('undo_session', { session_id: 'one', apply: true, ...input }),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    /** Every file and folder, byte for byte. */
    tree: () =>
      Object.fromEntries(
        readdirSync(root, { recursive: true, withFileTypes: true })
          .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()] as const)
          .filter(([path]) => !/^\.git(\/|$)/.test(relative(root, path)))
          .map(([path, isFile]) => [
            relative(root, path),
            isFile && `${statSync(path).mode & 0o100} ${readFileSync(path, 'latin1')}`,
          ]),
      ),
  };
}

test('an undo gives back every byte, however a file was saved or written, and can be undone', async () => {
  const wide = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const project = await working(
    {
      ...SHOP,
      'crlf.py': '\uFEFF# note\r\nx = 1\r\n',
      'wide.txt': wide('one\r\ntwo\r\n'),
      'latin.txt': Buffer.from('caf\xe9\n', 'latin1'),
      'package-lock.json': '{ "v": 1 }\n',
      'yarn.lock': 'a@1\n',
      'logo.svg': '<svg/>',
      'tools/run': 'echo hi',
      'empty.txt': '',
    },
    { 'mixed.md': 'a\r\nb\nc\r', 'yarn.lock': 'a@2\n', 'cart.py': `${SHOP['cart.py']}# mine\n` },
    (root) => chmodSync(join(root, 'tools/run'), 0o755),
  );
  const before = project.tree();
  const session = project.session();
  await session.say('Change everything');
  await session.edit('tax.py', `# only a comment\n${SHOP['tax.py']}`);
  await session.edit('crlf.py', 'x = 1\n');
  await session.edit('logo.svg', '<svg></svg>');
  await session.edit('new/deep/made.py', 'y = 2\n');
  writeFiles(project.root, {
    'wide.txt': wide('one\r\n2\r\n'),
    'latin.txt': Buffer.from('th\xe9\n', 'latin1'),
    'mixed.md': 'a\nb\n',
    'package-lock.json': '{ "v": 2 }\n',
    'empty.txt': 'full',
    'new/__init__.py': '',
  });
  execSync('rm -r tools yarn.lock && mv cart.py basket.py', { cwd: project.root });
  await session.run('./rework.sh');
  await session.answer();
  const after = project.tree();

  const { files } = await project.call('get_session', { session_id: 'one' });
  expect(
    Object.fromEntries(files.map(({ file_path, change }) => [file_path, change])),
  ).toMatchObject({
    'tax.py': 'changed',
    'basket.py': 'added',
    'yarn.lock': 'removed',
  });
  const shown = await project.undo({ apply: false });
  expect(shown.patch).toContain('--- a/new/deep/made.py\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-y = 2\n');
  expect(project.tree()).toEqual(after);

  const { undo_id, not_undone } = await project.undo({ patch_hash: shown.patch_hash });
  expect(not_undone).toEqual([]);
  expect(project.tree()).toEqual(before);
  expect(await project.undo()).toMatchObject({
    applied: false,
    note: 'It has been undone already.',
  });
  expect((await project.call('get_session', { session_id: 'one' })).undos).toEqual([
    { undo_id, turns: [1] },
  ]);

  await project.undo({ session_id: undo_id });
  expect(project.tree()).toEqual(after);
  await project.undo();
  expect(project.tree()).toEqual(before);
});

test("others' edits stay, a conflict writes nothing, and one turn goes alone", async () => {
  const project = await working({ 'a.txt': numbered(), 'b.txt': 'b\n' });
  const [session, other] = [project.session(), project.session('two')];
  const byHand = (text: string) => writeFiles(project.root, { 'a.txt': text });
  await session.say('First');
  await session.edit('a.txt', numbered([2, 'first']));
  byHand(numbered([2, 'first'], [3, 'mine']));
  await session.run('git status && npm test 2>&1 | tail -5');
  await other.say('Meanwhile');
  await other.edit('c.txt', 'theirs\n');
  await session.run('make');
  await session.answer();
  await session.say('Second');
  await session.edit('a.txt', numbered([2, 'first'], [3, 'mine'], [9, 'second']));
  await session.edit('b.txt', 'B\n');
  await session.answer();

  const review = await project.call('get_session', { session_id: 'one' });
  expect(review.turns.map(({ files }) => files.length)).toEqual([1, 2]);
  expect(review.files[0].diff.match(/^[+-]\w.*/gm)).toEqual([
    '-line 2',
    '+first',
    '-line 9',
    '+second',
  ]);

  const { patch_hash } = await project.undo({ apply: false });
  byHand(`top\n${numbered([2, 'first, improved'], [3, 'mine'], [9, 'second'])}`);
  const before = project.tree();
  await expect(project.undo()).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('a.txt:3-4'),
  });
  await expect(project.undo({ turn: 2, patch_hash })).rejects.toThrow(
    'have changed after the patch',
  );
  await expect(project.undo({ turn: 3 })).rejects.toThrow('has 2 turns');
  expect(project.tree()).toEqual(before);

  await project.undo({ turn: 2, except: ['b.txt'] });
  expect(project.read('a.txt')).toBe(`top\n${numbered([2, 'first, improved'], [3, 'mine'])}`);
  expect(project.read('b.txt')).toBe('B\n');

  byHand(`top\n${numbered([2, 'first'], [3, 'mine'])}`.replaceAll('\n', '\r\n'));
  await project.undo();
  expect(project.read('a.txt')).toBe(`top\n${numbered([3, 'mine'])}`.replaceAll('\n', '\r\n'));
  expect([project.read('b.txt'), project.read('c.txt')]).toEqual(['b\n', 'theirs\n']);
});

test('a credential is never stored, and a mask is never written', async () => {
  const client = (rest: string) => `TOKEN = "${KEY}"\n${rest}`;
  const other = KEY.replace('Zq8', 'Xw7');
  const project = await working(
    { 'kept.py': client('a = 1\n'), 'taken.py': client('') },
    { 'lost.py': `T = "${other}"\n` },
  );
  const session = project.session();
  await session.say('Tidy up');
  await session.edit('kept.py', client('a = 2\n'));
  await session.edit('taken.py', 'TOKEN = env()\n');
  await session.edit('lost.py', 'T = env()\n');
  await session.edit('.env', `TOKEN=${KEY}\n`);

  const stored = project.platform.userDb
    .prepare('SELECT bytes FROM history_contents')
    .pluck()
    .all();
  expect(stored.map((bytes) => unpackContent(bytes).toString()).join()).not.toContain('ghp_');
  await expect(project.undo()).rejects.toThrow('lost.py: It held a credential');
  const { patch, not_undone } = await project.undo({ except: ['lost.py'] });
  expect(patch).toContain('+TOKEN = "REDACTED_SECRET"');
  expect(not_undone.map(({ file_path }) => file_path)).toEqual(['.env']);
  expect([project.read('kept.py'), project.read('taken.py')]).toEqual([
    client('a = 1\n'),
    client(''),
  ]);

  await project.call('forget_history', { file_path: 'lost.py' });
  await expect(project.undo()).rejects.toThrow('was erased');
});

test('work that git restore threw away comes back; a switch and a file that was only ignored are not undone', async () => {
  const project = await working(
    { ...SHOP, '.gitignore': 'notes.txt\nforced.txt\n' },
    { 'notes.txt': 'mine\n', 'tax.py': taxWith('0.3') },
    (root) => {
      writeFiles(root, { 'old.png': 'PNG', 'forced.txt': 'f\n' });
      commitAll(root);
      git(root, 'add', '-f', 'forced.txt');
      commitAll(root);
      git(root, 'checkout', '-qb', 'other');
      writeFiles(root, { 'other.py': 'z = 1\n' });
      commitAll(root);
      git(root, 'checkout', '-q', '-');
      writeFiles(root, { 'README.md': '# Shop\n' });
    },
  );
  const session = project.session();
  await session.say('Clean up');
  git(project.root, 'restore', 'tax.py');
  await session.run('git restore tax.py');
  git(project.root, 'checkout', '-q', 'other');
  await session.run('git checkout other');
  git(project.root, 'rm', '-q', 'old.png', 'forced.txt');
  await session.run('git rm old.png forced.txt');
  writeFiles(project.root, { '.gitignore': '', 'chart.png': 'PNG' });
  await pause(20);
  await session.run('./plot.sh');

  const { files, not_undone } = await project.undo();
  expect(files.map(({ file_path }) => file_path)).toEqual(['tax.py', 'forced.txt', '.gitignore']);
  expect(not_undone.map(({ file_path }) => file_path)).toEqual(['chart.png', 'old.png']);
  expect(project.read('tax.py')).toBe(taxWith('0.3'));
  expect(existsSync(join(project.root, 'notes.txt'))).toBe(true);
});

test('a command that writes more files than a save holds is undone whole', async () => {
  const names = Array.from({ length: 260 }, (_, at) => `text/${at}.txt`);
  const project = await working(Object.fromEntries(names.map((name) => [name, 'old\n'])));
  await project.call('update_settings', { settings: { query_timeout_ms: 60_000 } });
  const before = project.tree();
  const session = project.session();
  await session.say('Reword');
  writeFiles(project.root, Object.fromEntries(names.map((name) => [name, 'new\n'])));
  rmSync(join(project.root, names[0]));
  await pause(30);
  await session.run('./reword.sh');
  await project.undo();
  expect(project.tree()).toEqual(before);
});

test('a review says what is broken and which tests have not run, and code says which request it came from', async () => {
  const project = await working({
    ...SHOP,
    'tests/test_tax.py':
      'from tax import rounding\n\n\ndef test_rounding():\n    assert rounding()\n',
    'tests/test_other.py': 'def test_nothing():\n    pass\n',
  });
  const session = project.session();
  await session.say('Round to three places');
  await session.edit('tax.py', SHOP['tax.py'].replace('return 2', 'return 3'));
  await session.run('pytest', '2 passed');
  await session.answer('It rounds to three.');
  await session.say('Call it share');
  await session.edit('tax.py', project.read('tax.py').replace('rate', 'share'));
  await session.run('pytest tests/test_other.py', '1 passed');

  const { broken, tests } = await project.call('get_session', { session_id: 'one' });
  expect(broken.map(({ file_path }) => file_path)).toContain('cart.py');
  expect(tests.ran.map(({ is_current }) => is_current)).toEqual([false, true]);
  expect(tests.not_run).toEqual(['tests/test_tax.py']);
  expect(await project.text('get_session', { session_id: 'one' })).toMatch(
    /Turn 2: Call it share[^]*Left broken[^]*\+def share/,
  );

  commitAll(project.root, 'Round');
  writeFiles(project.root, { 'tax.py': `# by hand\n${project.read('tax.py')}` });
  const why = (symbol: string) => project.call('get_code_origin', { symbol });
  const asked = { session_id: 'one', turn: 1, prompt: 'Round to three places' };
  expect((await why('rounding')).results).toMatchObject([
    { ...asked, agent: 'claude', lines: [7] },
  ]);
  expect((await why('tax.py:2')).results).toMatchObject([{ turn: 2 }]);
  expect((await why('tax.py:1')).results).toEqual([]);
  await expect(why('tax.py:99')).rejects.toThrow('has 7 lines');
  const saveOf = async () =>
    (await project.call('get_episode_replay', { symbol: 'rounding' })).episodes.find(
      ({ kind }) => kind === 'working_tree',
    );
  expect(await saveOf()).toMatchObject(asked);

  await project.call('forget_session', { session_id: 'one' });
  expect((await saveOf()).session_id).toBeUndefined();
  expect((await why('rounding')).results).toEqual([]);
});
