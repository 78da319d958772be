import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { prepareRestore } from '../../main/engine/backup/restore';
import { unpack } from '../../main/history/store/packing';
import { systemClock } from '../../main/platform/clock';
import { connect } from '../../main/platform/database/connection';
import { commitAll, writeFiles } from '../support/scratch';
import { committedProject, fold, following } from './support';

const DAY_MS = 86_400_000;

test('saves outlast the index, and what changed while Cairn was off is one episode', async () => {
  const root = committedProject({ 'a.py': fold(0), 'b.py': 'def gone(): pass\n' });
  const first = await following(root);
  await first.replay();
  await first.save(fold(1));
  const cursor = first.history.cursor('project');
  await first.close();
  for (const suffix of ['', '-wal', '-shm'])
    rmSync(first.home.indexDatabase + suffix, { force: true });

  writeFiles(root, { 'a.py': fold(2) });
  commitAll(root);
  writeFiles(root, { 'a.py': fold(3), 'c.py': 'def fresh(a): return a\n' });
  rmSync(join(root, 'b.py'));
  const second = await following(root, { home: first.home });
  expect(second.told(cursor)).toEqual([
    'commit: changed a.py:fold',
    'working_tree: added c.py:fresh, changed a.py:fold, removed b.py:gone',
  ]);
  const episodes = await second.replay();
  expect(episodes.map(({ kind }) => kind)).toEqual([
    'commit',
    'working_tree',
    'commit',
    'working_tree',
  ]);
  expect(episodes[3].diff).toContain('-    return sum(items) + 2');
});

test('old saves go, and dead ends with a reason stay', async () => {
  let ahead = 0;
  const clock = { ...systemClock, now: () => systemClock.now() + ahead };
  const project = await following(committedProject(), { clock });
  for (const version of [1, 2, 0]) await project.save(fold(version));
  await project.call('annotate_episode', { symbol: 'fold', reason: 'Wrong.' });
  ahead = 91 * DAY_MS;
  for (const version of [4, 5, 6]) await project.save(fold(version));
  const added = async () =>
    (await project.replay()).map(({ diff }) => /^\+.* (\d)$/m.exec(diff)[1]).join('');
  expect(await added()).toBe('02456');

  await project.call('update_settings', { settings: { history_max_bytes: 1024 } });
  expect(await added()).toBe('0256');
  for (const version of [7, 8, 9]) {
    await project.save(fold(version));
    const episode_id = project.history.cursor('project');
    await project.call('annotate_episode', { episode_id, reason: 'Kept.' });
  }
  await project.call('update_settings', { settings: { history_days: 30 } });
  expect(await added()).toMatch(/^02.?789$/);
  expect(await project.deadEnds()).toMatchObject([{ reason: 'Wrong.' }]);
});

test.each([
  ['a file', { file_path: 'a.py' }],
  ['a symbol', { symbol: 'Client.connect' }],
  ['a span of time', { from: '1h ago' }],
])('forgetting %s leaves the secret in no file of the home', async (_, what) => {
  const client = (key) =>
    `class Client:\n    def connect(self, key="${key}"):\n        pass\n\n${fold(0)}`;
  const project = await following(committedProject({ 'a.py': client('') }));
  const { userDb } = project.platform;
  await project.save(client('hunter2zq'));
  const stored = userDb
    .prepare('SELECT source FROM history_versions UNION SELECT text FROM history_files')
    .pluck();
  const traces = stored.all().filter((bytes) => unpack(bytes).includes('hunter2zq'));
  const copies = ['cairn-format-11.db', 'before-restore-1/cairn.db'];
  for (const path of copies.map((name) => join(project.home.backups, name))) {
    mkdirSync(dirname(path), { recursive: true });
    userDb.prepare('VACUUM INTO ?').run(path);
  }
  const older = connect(join(project.home.backups, copies[0]));
  older.exec('ALTER TABLE history_saved_files DROP COLUMN agent_id').close();
  writeFiles(project.home.backups, { 'cairn-damaged.db': 'This is not a database.' });
  const archive = await project.call('create_backup');
  await project.save(client('none'));

  const holders = () =>
    readdirSync(project.home.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .filter(({ parentPath, name }) => {
        const stored = readFileSync(join(parentPath, name));
        const bytes = name.endsWith('.gz') ? gunzipSync(stored) : stored;
        return ['hunter2zq', ...traces].some((trace) => bytes.includes(trace));
      })
      .map(({ name }) => name);
  expect(holders()).toEqual(expect.arrayContaining([copies[0], basename(archive.path)]));
  const { not_erased_in } = await project.call('forget_history', what);
  expect(not_erased_in).toEqual([join(project.home.backups, 'cairn-damaged.db')]);
  await prepareRestore(project.home, archive.path, systemClock);
  expect(holders()).toEqual([]);

  const cursor = project.history.cursor('project');
  await project.save(client('later'));
  expect(project.told(cursor)).toEqual(['working_tree: changed a.py:Client.connect']);
});

test('forgetting needs something to forget, and a forgotten repository leaves nothing', async () => {
  const project = await following(committedProject());
  await project.save(fold(1));
  await expect(project.call('forget_history')).rejects.toMatchObject({ code: 'invalid_params' });
  await expect(project.call('forget_history', { file_path: 'b.py' })).rejects.toMatchObject({
    code: 'not_found',
  });
  await project.call('remove_repository', { repo_id: 'project', forget: true });
  const count = (table) =>
    project.platform.userDb.prepare(`SELECT count(*) FROM history_${table}`).pluck().get();
  expect(['episodes', 'changes', 'versions', 'files'].map(count)).toEqual([0, 0, 0, 0]);
});

test('a hook is answered while a repository is being forgotten, whose names are then gone', async () => {
  const project = await following(committedProject());
  await project.save('def plumtree():\n    pass\n');
  const reader = connect(project.home.userDatabase);
  reader.exec('BEGIN; SELECT count(*) FROM history_changes');
  let isForgotten = false;
  const forgetting = project
    .call('remove_repository', { repo_id: 'project', forget: true })
    .then(() => (isForgotten = true));
  await expect.poll(() => project.history.cursor('project')).toBe(0);

  // The reader keeps the erasure from ending, as a backup would.
  const input = { event: 'start', agent: 'claude', session_id: 'one' };
  expect(await project.text('run_hook', input)).toContain('not indexed');
  expect(isForgotten).toBe(false);
  reader.close();
  await forgetting;
  for (const suffix of ['', '-wal'])
    expect(readFileSync(project.home.userDatabase + suffix).includes('plumtree')).toBe(false);
});
