import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { FSWatcher } from 'chokidar';
import { afterEach, expect, test, vi } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { eventsOf, reportOf, symbolsIn } from '../../support/indexed';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

afterEach(() => vi.restoreAllMocks());

/** An engine with a fake clock, once the watcher of `root` has finished its first scan. */
async function watching(root: string) {
  const emit = vi.spyOn(FSWatcher.prototype, 'emit');
  const clock = fakeClock();
  const engine = await testEngine({ clock });
  await engine.call('index_directory', { path: root, wait: true });
  const ready = () =>
    emit.mock.contexts.find(
      (watcher, call) => emit.mock.calls[call][0] === 'ready' && root in watcher.getWatched(),
    );
  await expect.poll(ready).toBeDefined();
  await symbolsIn(engine);
  /** Polls while moving time in small steps, so that save windows close. */
  const eventually = (read) =>
    expect.poll(() => {
      clock.advance(50);
      return read();
    });
  return { ...engine, clock, eventually, watcher: ready(), emit };
}

function twoBranches() {
  const root = scratchProject({ 'a.py': 'def on_main(): pass\n' });
  commitAll(root);
  git(root, 'switch', '--quiet', '--create', 'side');
  writeFiles(root, { 'a.py': 'def on_side(): pass\n' });
  commitAll(root);
  git(root, 'switch', '--quiet', 'main');
  return root;
}

test('a periodic check repairs what a deaf watcher missed', async () => {
  const root = twoBranches();
  const engine = await watching(root);
  engine.emit.mockReturnValue(false);
  git(root, 'switch', '--quiet', 'side');
  expect(await symbolsIn(engine)).toEqual(['a.py:on_main']);

  engine.clock.advance(60_000);
  await engine.eventually(() => symbolsIn(engine)).toEqual(['a.py:on_side']);
});

test('waking from sleep checks at once', async () => {
  const root = scratchProject({ 'a.py': '' });
  const engine = await watching(root);
  await engine.call('update_settings', { settings: { reconcile_interval_ms: 86_400_000 } });
  engine.emit.mockReturnValue(false);
  writeFiles(root, { 'a.py': 'def awake(): pass\n' });

  engine.clock.jump(600_000);
  engine.clock.advance(5000);
  await engine.eventually(() => symbolsIn(engine)).toEqual(['a.py:awake']);
});

test('a folder that goes and returns is announced within a beat, even if not watched', async () => {
  const root = scratchProject({ 'a.py': '' });
  const engine = await watching(root);
  await engine.call('unwatch_directory', { path: root });
  const changes = eventsOf(engine, 'repository_changed');

  for (const [from, to, freshness] of [
    [root, `${root}-away`, 'missing'],
    [`${root}-away`, root, 'unwatched'],
  ]) {
    renameSync(from, to);
    engine.clock.advance(5000);
    expect(changes.splice(0)).toHaveLength(1);
    expect(await reportOf(engine)).toMatchObject({ freshness });
  }
});

test('status gives the commit that was indexed, and says when HEAD has left it', async () => {
  const root = twoBranches();
  const engine = await watching(root);
  const [main, side] = ['main', 'side'].map((branch) => git(root, 'rev-parse', branch));
  await engine.call('pause_watching');
  git(root, 'switch', '--quiet', 'side');
  expect(await reportOf(engine)).toMatchObject({ indexed_commit: main, freshness: 'stale' });

  await engine.call('resume_watching');
  expect(await reportOf(engine)).toMatchObject({
    indexed_commit: side,
    branch: 'side',
    freshness: 'fresh',
  });
});

test('a commit is noticed although it changes no file', async () => {
  const root = twoBranches();
  const engine = await watching(root);
  const indexedCommit = engine.platform.indexDb.prepare('SELECT indexed_commit FROM checkouts');
  await engine.call('update_settings', { settings: { reconcile_interval_ms: 86_400_000 } });
  commitAll(root);
  await engine.eventually(() => indexedCommit.pluck().get()).toBe(git(root, 'rev-parse', 'HEAD'));
});

test('with no watches left it polls, and says so', async () => {
  const root = scratchProject({ 'a.py': '' });
  const engine = await watching(root);
  engine.watcher.emit('error', Object.assign(new Error('limit reached'), { code: 'ENOSPC' }));
  expect(await reportOf(engine)).toMatchObject({
    watch: 'polling',
    notice: expect.stringContaining('max_user_watches'),
  });

  writeFiles(root, { 'a.py': 'def asked(): pass\n' });
  expect(await symbolsIn(engine)).toEqual(['a.py:asked']);
  const saves = eventsOf(engine, 'labels_updated');
  writeFiles(root, { 'a.py': 'def polled(): pass\n' });
  engine.clock.advance(5000);
  await expect.poll(() => saves).toHaveLength(1);
  expect(await engine.call('watch_directory', { path: root })).toMatchObject({ watch: 'watching' });
});

test('an idle repository with an uncommitted edit is parsed once, and then never written to', async () => {
  const root = twoBranches();
  const engine = await watching(root);
  const saves = eventsOf(engine, 'labels_updated');
  writeFiles(root, { 'a.py': 'def edited(): pass\n' });
  await symbolsIn(engine);
  const version = () => engine.platform.indexDb.pragma('data_version', { simple: true });

  // The first minute holds the checkpoint that follows a spell of saves.
  const log = `${engine.home.indexDatabase}-wal`;
  engine.clock.advance(60_000);
  await expect.poll(() => readFileSync(log).length).toBe(0);
  const settled = version();
  for (let minute = 0; minute < 5; minute++) {
    engine.clock.advance(60_000);
    await engine.call('get_status');
  }
  expect([saves.length, version(), readFileSync(log).length]).toEqual([1, settled, 0]);
});

test('a repository that vanishes keeps its graph, and is followed again when it returns', async () => {
  const engine = await indexedProject({ 'a.py': 'def a(): pass\n' });
  renameSync(engine.root, `${engine.root}-away`);
  expect(await engine.call('get_status')).toMatchObject({
    state: 'error',
    repositories: [{ freshness: 'missing', files: 1 }],
  });
  await expect(symbolsIn(engine)).rejects.toThrow('moved or deleted');

  renameSync(`${engine.root}-away`, engine.root);
  writeFiles(engine.root, { 'b.py': 'def b(): pass\n' });
  expect(await symbolsIn(engine)).toEqual(['a.py:a', 'b.py:b']);
  expect((await engine.call('get_status')).state).toBe('idle');
});

test("watching never gets in the way of the user's git, or changes the repository", async () => {
  const root = twoBranches();
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  const config = readFileSync(join(root, '.git/config'), 'utf8');
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const run = (...args) => promisify(execFile)('git', [...identity, ...args], { cwd: root });

  for (let cycle = 0; cycle < 80; cycle++) {
    writeFiles(root, { 'a.py': `def v${cycle}(): pass\n` });
    await run('add', '--all');
    await run('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'Change');
  }
  expect(await symbolsIn(engine)).toEqual(['a.py:v79']);
  expect(git(root, 'for-each-ref', '--format=%(refname:short)')).toBe('main\nside');
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
  expect(readFileSync(join(root, '.git/config'), 'utf8')).toBe(config);
}, 180_000);

test("indexing and remembering leave the repository's instructions and hooks alone", async () => {
  const root = scratchProject({ 'AGENTS.md': 'Be brief.\n', 'a.py': 'def hum(): pass\n' });
  commitAll(root);
  writeFiles(root, { '.git/hooks/pre-commit': '#!/bin/sh\nmake lint\n' });
  const hooks = join(root, '.git/hooks');
  const contents = () => readdirSync(hooks).map((name) => readFileSync(join(hooks, name), 'utf8'));
  const before = contents();

  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  await engine.call('remember', { text: '`hum` must stay quiet.' });
  await engine.close();
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
  expect(contents()).toEqual(before);
});

test.runIf(existsSync('/proc/self/fd'))(
  'watching takes no descriptor for each file or folder',
  async () => {
    const paths = Array.from({ length: 600 }, (_, index) => `d${index % 200}/sub/f${index}.py`);
    const root = scratchProject(Object.fromEntries(paths.map((path) => [path, ''])));
    const before = readdirSync('/proc/self/fd').length;
    await watching(root);
    expect(readdirSync('/proc/self/fd').length - before).toBeLessThan(50);
  },
);
