import { renameSync, symlinkSync } from 'node:fs';
import { join, parse } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { indexedProject, testEngine } from '../../support/engine';
import { eventsOf, filesIn, reportOf, symbolsIn } from '../../support/indexed';
import { commitAll, scratchFolder, scratchProject, writeFiles } from '../../support/scratch';

afterEach(() => vi.unstubAllEnvs());

const index = async (engine, path: string, options = {}) =>
  (await engine.call('index_directory', { path, wait: true, ...options })).repo_id;

describe('which project a folder is', () => {
  test.each(['git', 'plain'])('a %s folder is one project however it is reached', async (kind) => {
    const one = scratchProject({ 'src/a.py': 'def a(): pass\n' }, 'api');
    const two = scratchProject({ 'b.py': 'def b(): pass\n' }, 'api');
    if (kind === 'git') commitAll(one);
    const link = join(scratchFolder(), 'link');
    symlinkSync(one, link);
    const engine = await testEngine();

    for (const path of [link, one, `${one}/`, join(one, 'src'), join(link, 'src', '..')]) {
      expect(await index(engine, path)).toBe('api');
    }
    expect(await index(engine, two)).toBe('api-2');
    expect((await engine.call('list_indexed_repositories')).total).toBe(2);
    expect(await symbolsIn(engine, { repo_id: join(link, 'src/a.py') })).toEqual(['src/a.py:a']);
    expect(await symbolsIn(engine, { repo_id: 'api-2' })).toEqual(['b.py:b']);
  });

  test('a tracked subfolder brings in its repository; an ignored one stands alone', async () => {
    const root = scratchProject({ '.gitignore': 'scratch/\n', 'src/a.py': '', 'scratch/b.py': '' });
    commitAll(root);
    const engine = await testEngine();

    expect(await index(engine, join(root, 'src'))).toBe('project');
    expect(await index(engine, join(root, 'scratch'))).toBe('scratch');
    expect(await filesIn(engine, { repo_id: 'project' })).toEqual(['src/a.py']);
    expect(await filesIn(engine, { repo_id: join(root, 'scratch') })).toEqual(['b.py']);
  });

  test('a removed repository keeps its id until it is forgotten', async () => {
    const engine = await indexedProject({ 'a.py': '' });
    const events = eventsOf(engine, 'repository_changed');
    await engine.call('remove_repository', { repo_id: 'project' });
    expect(await engine.call('list_watched_paths')).toEqual({ results: [], total: 0 });
    expect(engine.platform.indexDb.prepare('SELECT * FROM parses').all()).toEqual([]);
    expect(events.at(-1)).toMatchObject({ change: 'removed', forget: false });

    expect(await index(engine, scratchProject({}))).toBe('project-2');
    expect(await index(engine, engine.root)).toBe('project');
    await engine.call('remove_repository', { repo_id: engine.root, forget: true });
    expect(await index(engine, scratchProject({}))).toBe('project');
  });

  test('a chosen id is kept, is not given twice, and follows a folder that has moved', async () => {
    const root = scratchProject({ 'a.py': '' });
    const engine = await testEngine();
    expect(await index(engine, root, { repo_id: 'mine', embed: false })).toBe('mine');
    const refused = { code: 'conflict' };
    await expect(index(engine, root, { repo_id: 'other' })).rejects.toMatchObject(refused);
    await expect(index(engine, scratchFolder(), { repo_id: 'MINE' })).rejects.toMatchObject(
      refused,
    );

    renameSync(root, `${root}-moved`);
    expect(await index(engine, `${root}-moved`, { repo_id: 'mine' })).toBe('mine');
    expect(await reportOf(engine)).toMatchObject({
      root: `${root}-moved`,
      files: 1,
      embed: false,
      history: true,
    });
  });
});

describe('which project a call means', () => {
  test("each caller gets its own folder's, and one from elsewhere gets the list", async () => {
    const engine = await testEngine();
    const roots = ['north', 'south'].map((name) => scratchProject({ [`${name}.py`]: '' }, name));
    for (const root of roots) await index(engine, root);
    const from = (cwd: string) => ({
      call: async (name, input) =>
        (await engine.registry.call(name, input, { transport: 'mcp', cwd })).result,
    });

    expect(await filesIn(from(roots[0]))).toEqual(['north.py']);
    expect(await filesIn(from(roots[1]))).toEqual(['south.py']);
    expect(await filesIn(from(roots[1]), { repo_id: 'north' })).toEqual(['north.py']);
    await expect(filesIn(from(scratchFolder()))).rejects.toMatchObject({
      code: 'repository_required',
      message: expect.stringContaining('north, south'),
    });
    await expect(filesIn(from(roots[1]), { repo_id: 'nort' })).rejects.toMatchObject({
      code: 'not_indexed',
      fix: 'Did you mean north?',
    });
    expect((await engine.call('list_indexed_repositories')).total).toBe(2);
  });

  test('with nothing indexed, the error says to index', async () => {
    await expect(filesIn(await testEngine())).rejects.toMatchObject({
      fix: expect.stringContaining('index_directory'),
    });
  });
});

describe('folders that are refused', () => {
  test('each gets a message that names the cause', async () => {
    const root = scratchProject({ 'a.py': '' });
    symlinkSync('loop', join(root, 'loop'));
    const engine = await testEngine();

    await expect(index(engine, join(root, 'absent'))).rejects.toThrow('does not exist');
    await expect(index(engine, join(root, 'a.py'))).rejects.toThrow('is not a folder');
    await expect(index(engine, join(root, 'loop'))).rejects.toThrow('symlink loop');
    await expect(index(engine, 'a\0b')).rejects.toThrow('not a valid path');
    await expect(
      engine.registry.call('index_directory', { path: '.' }, { transport: 'http' }),
    ).rejects.toThrow('relative path');
    expect((await engine.call('list_indexed_repositories')).total).toBe(0);
  });

  test("a home folder or a disk's root asks first", async () => {
    const home = scratchProject({ 'code/app/a.py': '' }, 'home');
    commitAll(home);
    writeFiles(home, { 'b.py': '' });
    vi.stubEnv('HOME', home);
    vi.stubEnv('USERPROFILE', home);
    const engine = await testEngine();

    for (const path of [home, '~', parse(home).root]) {
      await expect(index(engine, path)).rejects.toMatchObject({ code: 'confirmation_required' });
    }
    expect(await index(engine, '~/code/app')).toBe('app');
    expect(await index(engine, home, { confirm: true })).toBe('home');
  });
});
