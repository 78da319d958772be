import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { testEngine } from '../../support/engine';
import { reportOf, symbolsIn } from '../../support/indexed';
import { commitAll, git, scratchFolder, scratchProject, writeFiles } from '../../support/scratch';

const SHARED = ['a.py:a', 'b.py:b'];

function repositoryWithWorktree(folder = '.trees/side') {
  const files = { '.gitignore': '.trees/\n', 'a.py': 'def a(): pass\n', 'b.py': 'def b(): pass\n' };
  const root = scratchProject(files);
  commitAll(root);
  git(root, 'worktree', 'add', '--quiet', '-b', 'side', folder);
  const side = join(root, folder);
  writeFiles(side, { 'c.py': 'def onlyHere(): pass\n' });
  return { root, side };
}

test('a worktree has its own graph, made on first use from what differs', async () => {
  const { root, side } = repositoryWithWorktree();
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });

  expect(await symbolsIn(engine, { repo_id: side })).toEqual([...SHARED, 'c.py:onlyHere']);
  expect(await symbolsIn(engine, { repo_id: 'project' })).toEqual(SHARED);
  const [run] = (await engine.call('list_recent_activity')).results;
  expect(run).toMatchObject({ root: side, files_total: 1, files_parsed: 1 });

  writeFiles(side, { 'c.py': 'def renamed(): pass\n' });
  expect(await symbolsIn(engine, { branch: 'side' })).toContain('c.py:renamed');
  expect(await symbolsIn(engine, { repo_id: side, branch: 'main' })).toEqual(SHARED);
  expect(await symbolsIn(engine, { branch: 'checked-out-nowhere' })).toEqual(SHARED);
  const answerOn = (branch) => engine.text('find_symbol', { name: 'renamed', branch });
  expect(await answerOn('side')).not.toContain('No worktree has');
  expect(await answerOn('elsewhere')).toContain('No worktree has the branch elsewhere');
  expect((await reportOf(engine)).worktrees).toMatchObject([{ root: side, branch: 'side' }]);
});

test('a worktree that began as a copy answers as a fresh index of it does', async () => {
  const root = scratchProject({
    '__init__.py': '',
    'oven.py': 'class Oven:\n    def heat(self): pass\n    def cool(self): pass\n',
    // It reaches `oven` only where the folder is called `project`.
    'cook.py':
      'from project.oven import Oven\ndef cook(pan): Oven().heat(); pan.cool(); pan.size\n',
    'bake.py': 'from .oven import Oven\ndef bake(): Oven().cool()\n',
    'web.py': 'from flask import Flask\napp = Flask("a")\n@app.get("/heat")\ndef heat(): pass\n',
    'guide.md': '# Heat\nLet it cool.\n',
  });
  commitAll(root);
  writeFiles(root, { 'draft.py': 'def heat_later(): pass\n' });
  const [copying, fresh] = [await testEngine(), await testEngine()];
  const logged = vi.spyOn(copying.platform.log, 'error');
  await copying.call('index_directory', { path: root, wait: true });
  const side = join(scratchFolder(), 'side');
  git(root, 'worktree', 'add', '--quiet', '-b', 'side', side);
  await fresh.call('index_directory', { path: side, wait: true });
  const answers = async (engine, repo_id) => [
    await engine.call('export_graph', { repo_id }),
    // Scores differ, as deleted rows stay in a search table's totals.
    (await engine.call('find_code', { repo_id, query: 'heat cool' })).results
      .map(({ id }) => id)
      .sort(),
    await engine.call('find_references', { repo_id, symbol: 'Oven.cool' }),
    await engine.call('find_api_endpoints', { repo_id }),
  ];
  const ofMain = await answers(copying, root);

  for (const method of ['cool(self): pass', 'cool(self): self.heat()', 'chill(self): pass']) {
    const oven = `class Oven:\n    def heat(self): pass\n    def ${method}\n    cool = 1\n`;
    expect(await answers(copying, side)).toEqual(await answers(fresh, side));
    writeFiles(side, { 'oven.py': oven });
  }
  expect(await answers(copying, side)).toEqual(await answers(fresh, side));
  expect(await answers(copying, root)).toEqual(ofMain);
  // The indexer starts again after a failure, which would hide one.
  expect(logged).not.toHaveBeenCalled();
});

test("a removed worktree's watch and data go by themselves", async () => {
  const { root, side } = repositoryWithWorktree();
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  await symbolsIn(engine, { branch: 'side' });
  const count = (table: string) =>
    engine.platform.indexDb.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  expect([count('checkouts'), count('files'), count('parses')]).toEqual([2, 7, 4]);

  git(root, 'worktree', 'remove', '--force', side);
  await expect.poll(() => [count('checkouts'), count('files'), count('parses')]).toEqual([1, 3, 3]);
  expect((await engine.call('list_watched_paths')).results).toMatchObject([{ path: root }]);
});

test('a worktree in a folder that is not ignored stays out of the main graph', async () => {
  const { root } = repositoryWithWorktree('work/side');
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true });
  expect(await symbolsIn(engine)).toEqual(SHARED);
});

test("a worktree that is indexed first takes its main checkout's name", async () => {
  const { root, side } = repositoryWithWorktree('../elsewhere');
  const engine = await testEngine();
  const started = await engine.call('index_directory', { path: side, wait: true });

  expect(started).toMatchObject({ repo_id: 'project', root: side, files: 3 });
  expect(await symbolsIn(engine)).toEqual(SHARED);
  expect(await reportOf(engine)).toMatchObject({ root, worktrees: [{ root: side }] });
});

test('the worktrees of a bare repository are one project', async () => {
  const bare = join(scratchFolder(), 'bare.git');
  git(repositoryWithWorktree().root, 'clone', '--quiet', '--bare', '.', bare);
  const [first, second] = ['main', 'side'].map((branch) => {
    git(bare, 'worktree', 'add', '--quiet', `../${branch}`, branch);
    return join(bare, '..', branch);
  });
  const engine = await testEngine();

  await engine.call('index_directory', { path: first, wait: true });
  const started = await engine.call('index_directory', { path: second, wait: true });
  expect(started).toMatchObject({ repo_id: 'main', root: second });
});
