import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { gitLocationAt, isLinkedWorktree, mainRootOf } from '../../../main/platform/git/location';
import { readHead, worktreesByBranch } from '../../../main/platform/git/refs';
import { recordsOf, runGit, tryGit } from '../../../main/platform/git/run-git';
import { commitAll, git, scratchFolder, scratchProject, writeFiles } from '../../support/scratch';

afterEach(() => vi.unstubAllEnvs());

function committed(files = { 'a.py': 'x = 1\n' }) {
  const root = scratchProject(files);
  commitAll(root);
  return root;
}

test("reading runs none of the repository's filters, diff drivers or monitors", async () => {
  const root = committed({ 'a.py': 'x = 1\n', '.gitattributes': '*.py filter=spy diff=spy\n' });
  const marker = join(scratchFolder(), 'ran');
  const spies = ['filter.spy.clean', 'diff.spy.textconv', 'diff.external', 'core.fsmonitor'];
  for (const key of spies) git(root, 'config', key, `touch '${marker}'; cat`);
  git(root, 'config', 'filter.spy.required', 'true');
  writeFiles(root, { 'a.py': 'x = 2\n' });

  expect(await runGit(root, ['diff', 'HEAD'])).toContain('+x = 2');
  expect(await runGit(root, ['status', '--porcelain'])).toContain('a.py');
  expect(existsSync(marker)).toBe(false);

  git(root, 'config', '--unset', 'core.fsmonitor');
  git(root, 'add', 'a.py');
  expect(existsSync(marker)).toBe(true);
});

test('reading leaves an out-of-date index as it is', async () => {
  const root = committed();
  utimesSync(join(root, 'a.py'), 1000, 1000);
  const before = readFileSync(join(root, '.git/index'));
  await runGit(root, ['diff', 'HEAD']);
  await runGit(root, ['status']);
  expect(readFileSync(join(root, '.git/index'))).toEqual(before);
});

test('variables inherited from a git hook do not redirect it, and paths come unquoted', async () => {
  const root = committed({ 'größe/値 one.py': '' });
  vi.stubEnv('GIT_DIR', join(committed(), '.git'));
  expect(recordsOf(await runGit(root, ['ls-files', '-z']))).toEqual(['größe/値 one.py']);
});

test('a failure names its cause, and an absent git can be done without', async () => {
  const root = committed();
  await expect(runGit(root, ['log', 'nowhere'])).rejects.toMatchObject({
    code: 'git_failed',
    message: expect.stringContaining('nowhere'),
  });
  vi.stubEnv('PATH', scratchFolder());
  await expect(runGit(root, ['log'])).rejects.toThrow('git is not installed');
  expect(await tryGit(root, ['log'])).toBeUndefined();
});

test('HEAD is read before the first commit, on a branch, packed and detached', async () => {
  const root = scratchProject({ 'a.py': '' });
  git(root, 'init', '--quiet', '--initial-branch=work/trunk');
  const head = () => readHead(gitLocationAt(root));
  expect(await head()).toEqual({ branch: 'work/trunk', commit: null });

  commitAll(root);
  const commit = git(root, 'rev-parse', 'HEAD');
  expect(await head()).toEqual({ branch: 'work/trunk', commit });
  git(root, 'pack-refs', '--all');
  expect(await head()).toEqual({ branch: 'work/trunk', commit });
  git(root, 'checkout', '--quiet', '--detach');
  expect(await head()).toEqual({ branch: null, commit });
});

test('a worktree leads back to its main checkout, and a branch to its worktree', async () => {
  const root = committed();
  const folder = join(scratchFolder(), 'side ü');
  git(root, 'worktree', 'add', '--quiet', '-b', 'side', folder);

  expect(isLinkedWorktree(gitLocationAt(root))).toBe(false);
  expect(isLinkedWorktree(gitLocationAt(folder))).toBe(true);
  expect(mainRootOf(gitLocationAt(folder))).toBe(root);
  expect(Object.fromEntries(await worktreesByBranch(root))).toEqual({ main: root, side: folder });
});

test('of the settings in the environment, only safe.directory reaches git', async () => {
  const root = committed();
  const settings = { 'core.editor': 'ed', 'safe.directory': '/mounted' };
  vi.stubEnv('GIT_CONFIG_COUNT', '2');
  for (const [at, [key, value]] of Object.entries(settings).entries()) {
    vi.stubEnv(`GIT_CONFIG_KEY_${at}`, key);
    vi.stubEnv(`GIT_CONFIG_VALUE_${at}`, value);
  }
  const listed = await runGit(root, ['config', '--list']);
  expect(listed).toContain('safe.directory=/mounted');
  expect(listed).not.toContain('core.editor=ed\n');
});
