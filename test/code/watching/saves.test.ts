import { mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { eventsOf, reportOf, symbolsIn } from '../../support/indexed';
import { scratchProject, writeFiles } from '../../support/scratch';

const defining = (name: string) => `def ${name}(): pass\n`;

/** Once a save has been announced unasked, the watcher is known to be at work. */
async function watchedProject(files: Record<string, string>) {
  const engine = await indexedProject({ ...files, 'probe.py': '' });
  const saves = eventsOf(engine, 'labels_updated');
  for (const count of [1, 2]) {
    writeFiles(engine.root, { 'probe.py': `# ${count}\n` });
    await expect.poll(() => saves.length).toBeGreaterThanOrEqual(count);
  }
  await symbolsIn(engine);
  saves.length = 0;
  return { ...engine, saves, at: (path: string) => join(engine.root, path) };
}

/** With time standing still, a save is applied only when a query asks. */
async function askedProject(files: Record<string, string>) {
  const engine = await testEngine({ clock: fakeClock() });
  const root = scratchProject(files);
  await engine.call('index_directory', { path: root, wait: true });
  await symbolsIn(engine);
  return { ...engine, root };
}

describe('a query that follows a save sees it', () => {
  test('for edits, rename-overs, deletions and new folders, one straight after another', async () => {
    const engine = await watchedProject({ 'a.py': '' });
    for (let round = 0; round < 15; round++) {
      const name = `f${round}`;
      writeFiles(engine.root, { 'a.py': defining(name) });
      expect(await symbolsIn(engine)).toEqual([`a.py:${name}`]);

      writeFileSync(engine.at('a.py.tmp'), defining('swapped'));
      renameSync(engine.at('a.py.tmp'), engine.at('a.py'));
      expect(await symbolsIn(engine)).toEqual(['a.py:swapped']);

      rmSync(engine.at('a.py'));
      mkdirSync(engine.at('new/deep/er'), { recursive: true });
      expect(await symbolsIn(engine)).toEqual([]);

      writeFiles(engine.root, { 'new/deep/er/b.py': defining(name) });
      expect(await symbolsIn(engine)).toEqual([`new/deep/er/b.py:${name}`]);
      rmSync(engine.at('new'), { recursive: true });
    }
  });

  test('when size and modification time stay the same', async () => {
    const engine = await watchedProject({ 'a.py': defining('one') });
    const { atime, mtime } = statSync(engine.at('a.py'));
    for (const name of ['two', 'six', 'ten']) {
      writeFiles(engine.root, { 'a.py': defining(name) });
      utimesSync(engine.at('a.py'), atime, mtime);
      expect(await symbolsIn(engine)).toEqual([`a.py:${name}`]);
    }
  });

  test('when a file becomes a folder, and a folder is swapped for another', async () => {
    const engine = await watchedProject({ 'a.py': '', 'x/m.py': '', 'y/m.py': defining('why') });
    rmSync(engine.at('a.py'));
    writeFiles(engine.root, { 'a.py/b.py': defining('inner') });
    rmSync(engine.at('x'), { recursive: true });
    renameSync(engine.at('y'), engine.at('x'));
    expect(await symbolsIn(engine)).toEqual(['a.py/b.py:inner', 'x/m.py:why']);

    writeFiles(engine.root, { 'x/m.py': defining('later') });
    expect(await symbolsIn(engine)).toContain('x/m.py:later');
  });
});

test('a renamed or deleted folder leaves no ghosts', async () => {
  const engine = await watchedProject({ 'north/deep/m.py': defining('hum') });
  renameSync(engine.at('north'), engine.at('south'));
  expect(await symbolsIn(engine)).toEqual(['south/deep/m.py:hum']);
  rmSync(engine.at('south'), { recursive: true });
  expect(await symbolsIn(engine)).toEqual([]);
});

test('a save is announced, with the symbols whose own text changed', async () => {
  const kettle = (heat: string) =>
    `class Kettle:\n    def fill(self):\n        pass\n\n    def boil(self):\n        ${heat}\n`;
  const engine = await watchedProject({ 'a.py': `${kettle('pass')}\n${defining('gone')}` });
  writeFileSync(engine.at('a.tmp'), `${defining('fresh')}\n\n${kettle('return 100')}`);
  renameSync(engine.at('a.tmp'), engine.at('a.py'));

  await expect.poll(() => engine.saves).toHaveLength(1);
  const [{ persist_ms }] = engine.saves;
  expect(engine.saves).toMatchObject([{ repo_id: 'project', nodes_changed: 3, files: ['a.py'] }]);
  expect((await engine.call('list_watched_paths')).results).toMatchObject([{ persist_ms }]);
  const [save] = (await engine.call('list_recent_activity')).results;
  expect(save.files[0].symbols.map(({ change, id }) => `${change} ${id}`)).toEqual([
    'added a.py:fresh',
    'changed a.py:Kettle.boil',
    'removed a.py:gone',
  ]);
});

test('a burst of writes counts once, and a write that changes nothing does not count', async () => {
  const engine = await askedProject({ 'a.py': '' });
  const { root } = engine;
  const saves = eventsOf(engine, 'labels_updated');

  for (const name of ['one', 'two', 'three']) {
    writeFiles(root, { 'a.py': defining(name), 'b.py': defining(name) });
  }
  await symbolsIn(engine);
  writeFiles(root, { 'a.py': defining('three') });
  expect(await symbolsIn(engine)).toEqual(['a.py:three', 'b.py:three']);
  expect(saves).toHaveLength(1);
});

test('the write-ahead log stays short while many clients query through many saves', async () => {
  const engine = await indexedProject({ 'a.py': '' });
  const logBytes = () => statSync(`${engine.home.indexDatabase}-wal`).size;
  for (let save = 0; save < 300; save++) {
    const names = Array.from({ length: 20 }, (_, index) => `f${save}_${index}`);
    writeFiles(engine.root, { 'a.py': names.map(defining).join('') });
    const answers = await Promise.all(names.map((name) => engine.call('find_symbol', { name })));
    expect(answers.map(({ results }) => results[0].name)).toEqual(names);
  }
  expect(logBytes()).toBeLessThan(18 * 1024 * 1024);
});

test('a file that stays slow to save is named in status', async () => {
  const engine = await askedProject({ 'a.py': '' });
  await engine.call('update_settings', { settings: { slow_save_ms: 1 } });
  const slowAfterSaving = async (prefix: string) => {
    const names = Array.from({ length: 500 }, (_, index) => `${prefix}${index}`);
    writeFiles(engine.root, { 'a.py': names.map(defining).join('') });
    await symbolsIn(engine);
    return (await engine.call('get_status')).slow_files;
  };
  expect(await slowAfterSaving('one')).toEqual([]);
  expect(await slowAfterSaving('two')).toMatchObject([
    { file_path: 'a.py', advice: expect.stringContaining('.cairnignore') },
  ]);
});

describe('turning watching off and on', () => {
  test('an unwatched folder keeps its graph, and catches up when watched again', async () => {
    const engine = await indexedProject({ 'a.py': defining('old') });
    const path = engine.root;
    expect(await engine.call('unwatch_directory', { path })).toEqual({ path, was_watched: true });
    expect(await engine.call('unwatch_directory', { path })).toEqual({ path, was_watched: false });
    await engine.call('index_directory', { path, wait: true, watch: false });

    writeFiles(path, { 'a.py': defining('fresh') });
    expect(await symbolsIn(engine)).toEqual(['a.py:old']);
    expect(await reportOf(engine)).toMatchObject({ freshness: 'unwatched', watch: 'off' });
    await engine.call('watch_directory', { path });
    expect(await symbolsIn(engine)).toEqual(['a.py:fresh']);
  });

  test('watching a folder that is not indexed says to index it', async () => {
    const engine = await indexedProject({});
    await expect(
      engine.call('watch_directory', { path: scratchProject({}) }),
    ).rejects.toMatchObject({
      code: 'not_indexed',
      fix: expect.stringContaining('index_directory'),
    });
  });

  test('while paused, source is still true of the file as it is now', async () => {
    const brew = 'def brew():\n    return "tea"\n';
    const engine = await indexedProject({ 'a.py': brew });
    await engine.call('pause_watching');
    expect(await engine.call('get_status')).toMatchObject({
      paused: true,
      repositories: [{ watch: 'paused' }],
    });

    writeFiles(engine.root, {
      'a.py': '# above\n'.repeat(29) + `\n${brew}`,
      'b.py': defining('b'),
    });
    const window = await engine.call('get_source_window', { symbol: 'brew', context: 0 });
    expect(window).toMatchObject({ start_line: 31, source: expect.stringContaining('"tea"') });

    await engine.call('resume_watching');
    expect(await symbolsIn(engine)).toEqual(['a.py:brew', 'b.py:b']);
  });
});
