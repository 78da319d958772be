import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { manyFiles } from '../support/indexed';
import { commitAll, git, scratchFolder, scratchProject, writeFiles } from '../support/scratch';
import { committedProject, fold, following } from './support';

function commitVersions(root: string, ...versions: number[]) {
  for (const version of versions) {
    writeFiles(root, { 'a.py': fold(version) });
    commitAll(root, `Version ${version}`);
  }
}

const messagesOf = async (project, input = {}) =>
  (await project.call('get_timeline', { symbol: 'fold', ...input })).results.map(
    ({ message }) => message,
  );

test('history begins after a first commit of very many files, and says so', async () => {
  const notes = Array.from({ length: 2000 }, (_, index) => [`notes/${index}.txt`, `${index}\n`]);
  const root = committedProject({ 'a.py': fold(0), ...Object.fromEntries(notes) });
  const project = await following(root);
  expect(await project.call('get_timeline', { symbol: 'fold' })).toMatchObject({
    total: 0,
    truncated: true,
    notice: expect.stringContaining('after the first commit'),
  });
  await project.save(fold(1));
  await project.save(fold(0));
  expect(await project.deadEnds()).toHaveLength(1);
  await project.save(fold(2));
  await project.commit('Version 2');
  expect(await messagesOf(project)).toContain('Version 2');
  expect(await project.text('get_timeline', { symbol: 'fold' })).toContain('after the first');
  expect(await project.text('get_source_window', { symbol: 'fold', as_of: 'HEAD~1' })).toContain(
    'sum(items) + 0',
  );
});

test('past commits are read with HEAD detached, deeper on request, and a shallow clone says so', async () => {
  const root = scratchProject({});
  commitVersions(root, 1, 2, 3);
  git(root, 'branch', '--move', 'trunk');
  const clone = join(scratchFolder(), 'clone');
  git(root, 'clone', '--quiet', '--depth=1', pathToFileURL(root).href, clone);
  git(root, 'checkout', '--quiet', '--detach');

  const project = await following(clone);
  expect(await project.text('get_timeline', { symbol: 'fold' })).toMatch(/shallow.*cut short/);
  await project.git('fetch', '--quiet', '--unshallow');
  await project.call('index_directory', { path: clone, wait: true });
  expect((await project.replay()).map(({ change }) => change)).toEqual([
    'added',
    'changed',
    'changed',
  ]);

  expect(await project.replay({ from: 'HEAD~1', to: 'HEAD~1' })).toMatchObject([
    { message: 'Version 2' },
  ]);

  await project.call('update_settings', { settings: { history_commits: 2 } });
  await project.call('index_directory', { path: root, wait: true, embed: false });
  const repo_id = 'project';
  expect(await project.call('get_timeline', { symbol: 'fold', repo_id })).toMatchObject({
    total: 2,
    truncated: true,
  });
  expect(await messagesOf(project, { repo_id, commits: 10 })).toEqual([
    'Version 1',
    'Version 2',
    'Version 3',
  ]);
  expect(await project.call('get_timeline', { symbol: 'fold', repo_id })).not.toHaveProperty(
    'truncated',
  );
});

test('an empty repository gets its first commit, and an amended one leaves the timeline', async () => {
  const root = scratchProject({ 'a.py': fold(0) });
  git(root, 'init', '--quiet', '--initial-branch=main');
  const project = await following(root);
  expect(await project.replay()).toEqual([]);
  await project.commit('First');
  await project.save(fold(1));
  await project.git('commit', '--quiet', '--all', '--amend', '--message', 'Amended');
  expect(await messagesOf(project)).toEqual(['Amended']);
});

test('what git writes is never an attempt', async () => {
  const root = committedProject();
  git(root, 'checkout', '--quiet', '-b', 'topic');
  commitVersions(root, 1);
  git(root, 'checkout', '--quiet', 'main');
  const project = await following(root);
  const step = async (...args: string[]) => {
    const cursor = project.history.cursor('project');
    // Git fails when it stops at a conflict.
    await project.git(...args).catch(project.caughtUp);
    return project.told(cursor);
  };
  const checkout = ['checkout: changed a.py:fold'];
  await project.replay();

  expect(await step('checkout', 'topic')).toEqual(['commit: changed a.py:fold', ...checkout]);
  expect(await step('checkout', 'main')).toEqual(checkout);
  await project.save(fold(2));
  expect(await step('stash')).toEqual(checkout);
  expect(await step('stash', 'pop')).toEqual(checkout);
  expect(await step('reset', '--hard')).toEqual(checkout);
  await project.save(fold(3));
  await project.commit();
  expect(await step('merge', 'topic')).toEqual([]);
  expect(readFileSync(join(root, 'a.py'), 'utf8')).toContain('<<<<<<<');
  expect(await step('merge', '--abort')).toEqual([]);
  expect(await step('rebase', 'topic')).toEqual(checkout);
  expect(await step('rebase', '--abort')).toEqual(checkout);
  expect(await project.deadEnds()).toEqual([]);

  // A save that follows at once is told apart from the checkout under it.
  const cursor = project.history.cursor('project');
  git(root, 'checkout', '--quiet', 'topic');
  await project.save(`${fold(1)}\n\ndef more():\n    pass\n`);
  expect(project.told(cursor)).toEqual([...checkout, 'working_tree: added a.py:more']);
});

test('putting a file back with git is a checkout, and what it throws away is a dead end', async () => {
  const project = await following(committedProject());
  await project.save(fold(1));
  await project.git('restore', 'a.py');
  await project.save(fold(2));
  await project.git('checkout', '--', 'a.py');
  await project.save(fold(3));
  // The same text, written by hand, is a save even when git looks at it at once.
  writeFiles(project.root, { 'a.py': fold(0) });
  await project.git('add', 'a.py');
  expect((await project.hints()).slice(1)).toEqual([
    'working_tree_save',
    'checkout',
    'working_tree_save',
    'checkout',
    'working_tree_save',
    'attempted_and_reverted',
  ]);
  expect(await project.deadEnds()).toHaveLength(3);

  await project.save(fold(4));
  await project.commit();
  await project.save('def fresh():\n    pass\n', 'b.py');
  const cursor = project.history.cursor('project');
  await project.git('stash', '--include-untracked');
  await project.git('stash', 'pop');
  await project.git('checkout', 'HEAD~1', '--', 'a.py');
  expect(project.told(cursor)).toEqual([
    'checkout: removed b.py:fresh',
    'checkout: added b.py:fresh',
    'checkout: changed a.py:fold',
  ]);
});

test('a merge changes only what it settles, and a forced push replaces a commit', async () => {
  const origin = committedProject();
  git(origin, 'checkout', '--quiet', '-b', 'topic');
  commitVersions(origin, 1);
  git(origin, 'checkout', '--quiet', 'main');
  writeFiles(origin, { 'a.py': fold(0).replace('return 0', 'return 9') });
  commitAll(origin, 'Other');
  git(origin, 'merge', '--quiet', '--no-edit', 'topic');
  commitVersions(origin, 2);
  const root = join(scratchFolder(), 'project');
  git(origin, 'clone', '--quiet', origin, root);
  const project = await following(root);
  expect(await messagesOf(project)).toEqual(['Start', 'Version 1', 'Version 2']);

  git(origin, 'reset', '--quiet', '--hard', 'HEAD~1');
  commitVersions(origin, 3);
  await project.git('fetch', '--quiet');
  await project.git('reset', '--quiet', '--hard', 'origin/main');
  expect(await messagesOf(project)).toEqual(['Start', 'Version 1', 'Version 3']);
  expect(await project.hints()).not.toContain('working_tree_save');
});

test('worktrees share history, and uncommitted work is where a first save starts', async () => {
  const root = committedProject();
  writeFiles(root, { 'a.py': fold(7) });
  const project = await following(root);
  const worktree = join(scratchFolder(), 'side');
  git(root, 'worktree', 'add', '--quiet', '-b', 'side', worktree);
  await project.history.caughtUp({ root: worktree });
  for (const version of [1, 0]) {
    writeFiles(worktree, { 'a.py': fold(version) });
    await project.history.caughtUp({ root: worktree });
  }
  await project.save(fold(8));
  const episodes = await project.replay();
  expect(episodes.map(({ branch }) => branch)).toEqual([
    expect.any(String),
    'side',
    'side',
    'main',
  ]);
  expect(episodes[3].diff).toContain('-    return sum(items) + 7');
  expect(await project.deadEnds()).toHaveLength(1);
});

test('ignored, linked and other files stay out, and a sweeping commit or formatter is one episode', async () => {
  const outside = scratchProject({ 'x.py': 'def outside(): pass\n' });
  const root = scratchProject({
    ...manyFiles(260),
    '.cairnignore': 'private/\n',
    'private/key.py': 'def hidden(): pass\n',
    '.env': 'password: hidden\n',
    'package-lock.json': '{"name": "hidden"}',
  });
  symlinkSync(join(outside, 'x.py'), join(root, 'link.py'));
  commitAll(root);
  const project = await following(root);
  await project.replay({ symbol: 'step1' });
  const [commit] = project.history.changesOf({ repoId: 'project' });
  expect(new Set(commit.changes.map(({ file_path }) => file_path))).toEqual(
    new Set([...Object.keys(manyFiles(260)), '.cairnignore']),
  );

  const formatted = Object.entries(manyFiles(260)).map(([path, text]) => [
    path,
    text.replaceAll('    ', '\t'),
  ]);
  writeFiles(root, { ...Object.fromEntries(formatted), 'private/key.py': 'def secret(): pass\n' });
  await project.call('index_directory', { path: root, wait: true });
  await project.commit();
  await project.save('private/\nm1.py\n', '.cairnignore');
  expect(project.told(commit.episode_id)).toEqual(['working_tree: changed .cairnignore']);
  expect(await project.hints({ symbol: 'step2', compress: false })).toEqual([
    'committed',
    'no_change',
  ]);
});

test("git's own work is never in the way, and every commit is recorded in order", async () => {
  const root = committedProject();
  const project = await following(root);
  const settings = readFileSync(join(root, '.git/config'), 'utf8');
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgSign=false',
  ];
  const run = (...args) => promisify(execFile)('git', [...identity, ...args], { cwd: root });
  const messages = Array.from({ length: 20 }, (_, index) => `Version ${index + 1}`);
  for (const [index, message] of messages.entries()) {
    writeFiles(root, { 'a.py': fold(index + 1) });
    await run('add', '--all');
    await run('commit', '--quiet', '--message', message);
  }
  expect(await messagesOf(project, { include_working_tree: false })).toEqual([
    'Start',
    ...messages,
  ]);
  expect(await project.deadEnds()).toEqual([]);
  expect(git(root, 'for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
  expect(readFileSync(join(root, '.git/config'), 'utf8')).toBe(settings);
});

test('a blobless clone says what it lacks, and is read again when the blobs arrive', async () => {
  const origin = scratchProject({});
  commitVersions(origin, 1, 2, 3);
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const root = join(scratchFolder(), 'project');
  git(origin, 'clone', '--quiet', '--filter=blob:none', pathToFileURL(origin).href, root);
  const project = await following(root);
  const warning = /partial clone, which lacks files of 3 commits/;
  expect(await project.text('get_episode_replay', { symbol: 'fold' })).toMatch(warning);
  expect(await project.text('get_evolution', { from: 'HEAD~1' })).toMatch(warning);

  await project.git('fetch', '--quiet', '--refetch', '--no-filter');
  expect(await messagesOf(project)).toEqual(['Version 1', 'Version 2', 'Version 3']);
  expect(await project.call('get_timeline', { symbol: 'fold' })).not.toHaveProperty('notice');
});

test("a switch of many files is in the briefing at once, and is nobody's work", async () => {
  const root = committedProject({ ...manyFiles(250), 'a.py': fold(0) });
  git(root, 'switch', '--quiet', '--create', 'topic');
  writeFiles(root, { ...manyFiles(250, 'stage'), 'a.py': fold(1) });
  commitAll(root);
  git(root, 'switch', '--quiet', 'main');
  const project = await following(root);
  await project.replay();
  const hook = async (event, session_id, edits = []) => {
    const input = { event, agent: 'claude', session_id, edits };
    const caller = { transport: 'internal', cwd: root };
    return (await project.registry.call('run_hook', input, caller)).result.text;
  };
  await hook('start', 'one');
  const from = new Date().toISOString();
  const evolution = async (input = { from }) =>
    (await project.call('get_evolution', input)).results;

  git(root, 'switch', '--quiet', 'topic');
  expect(await hook('start', 'two')).toMatch(/still being read/);
  await hook('after-edit', 'two', [{ path: 'm1.py', passages: [] }]);
  expect(await evolution()).toEqual([]);
  expect(await hook('start', 'three')).toMatch(
    /git rewrote 251 files, and the branch is topic[.;]/,
  );

  await project.git('switch', '--quiet', 'main');
  await project.save(fold(2));
  expect(await evolution()).toMatchObject([{ name: 'fold', change: 'changed', churn: 1 }]);
  expect(await evolution({ from: '1h ago', file_path: 'm1.py' })).not.toContainEqual(
    expect.objectContaining({ name: 'stage1' }),
  );
});
