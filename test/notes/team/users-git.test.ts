import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { git, writeFiles } from '../../support/scratch';
import { QUEUE, repositoryOf, ROUNDING, STORE, teamAt } from './support';

const PATH = 'gotchas/tax-rounds-per-line.md';
const MINE = 'Ask finance before changing this.\n';
/** A script's lines that wait until the test lets it go on. */
const WAIT = 'touch .git/begun\nuntil [ -e .git/go ] || [ ! -d .git ]; do sleep 0.05; done\n';

async function project() {
  const team = await teamAt(repositoryOf());
  const { root } = team;
  const script = (path: string, lines: string) =>
    writeFileSync(join(root, '.git', path), `#!/bin/sh\n${lines}`, { mode: 0o755 });
  const go = () => writeFiles(root, { '.git/go': '' });
  const begun = () =>
    expect.poll(() => existsSync(join(root, '.git/begun')), { timeout: 20_000 }).toBe(true);
  /** Starts the user's own commit. Its editor stays open until `go`. */
  const commit = (...args: string[]) => {
    script('editor', `echo "My own words" > "$1"\n${WAIT}`);
    writeFiles(root, { 'mine.txt': 'Mine' });
    git(root, 'add', 'mine.txt');
    const env = { ...process.env, GIT_EDITOR: '.git/editor' };
    const child = spawn('git', args, { cwd: root, env, stdio: 'ignore' });
    onTestFinished(() => void child.kill());
    return once(child, 'exit').then(([code]) => code);
  };
  const append = (path: string, text = MINE) => appendFileSync(join(root, STORE, path), text);
  const inGit = (revision: string, path: string) =>
    git(root, 'show', `${revision}:${STORE}/${path}`);
  return { ...team, script, go, begun, commit, append, inGit };
}

test.each(['commit', 'commit --all', '-c alias.ci=commit ci'])(
  'an open `git %s` goes through with its own message',
  async (command) => {
    const { root, commit, begun, go, remember, committed, status } = await project();
    const exit = commit(...command.split(' '));
    await begun();
    await expect(remember(ROUNDING)).rejects.toThrow('a commit of yours is in progress');
    go();
    expect(await exit).toBe(0);
    expect([committed(), status()]).toEqual([['A\tmine.txt'], '']);
    await remember(ROUNDING);
    expect(git(root, 'log', '-2', '--format=%s').split('\n')[1]).toBe('My own words');
    expect(readFileSync(join(root, '.git/COMMIT_EDITMSG'), 'utf8')).toBe('My own words\n');
  },
);

test('a commit that the user opens during a slow hook goes first', async () => {
  const { root, script, commit, begun, go, remember, committed, status } = await project();
  script(
    'hooks/commit-msg',
    `grep -q Memory-Ref "$1" || exit 0\n${WAIT.replace(/\/(begun|go)/g, '/hook-$1')}`,
  );
  const writing = remember(ROUNDING).catch((error) => error.message);
  await expect
    .poll(() => existsSync(join(root, '.git/hook-begun')), { timeout: 20_000 })
    .toBe(true);
  const exit = commit('commit');
  await begun();
  writeFiles(root, { '.git/hook-go': '' });
  expect(await writing).toContain('a commit of yours is in progress');
  go();
  expect([await exit, committed(), status()]).toEqual([0, ['A\tmine.txt'], '']);
});

test('uncommitted words in an entry stay on the disk, and out of the commit', async () => {
  const { root, remember, append, stored, inGit, call } = await project();
  await remember(ROUNDING);
  append(PATH);
  git(root, 'add', '--all');
  await remember({ ...ROUNDING, fact: 'It is rounded once.' });
  for (const text of [stored(PATH), `${inGit('', PATH)}\n`]) {
    expect(text).toBe(`${inGit('HEAD', PATH)}\n${MINE}`);
  }
  expect(stored(PATH)).toContain('rounded once');

  const prune = (action) => call('team_prune', { decisions: [{ name: PATH, action }] });
  await prune('refresh');
  expect(inGit('HEAD', PATH)).not.toContain(MINE.trim());
  await expect(prune('delete')).rejects.toThrow('uncommitted words');
  const edited = stored(PATH).replace('rounded once', 'rounded once, by the ledger');
  writeFileSync(join(root, STORE, PATH), edited);
  await expect(remember({ ...ROUNDING, commit: false })).rejects.toThrow('uncommitted words');
  expect(stored(PATH)).toBe(edited);
});

test("Cairn's own uncommitted entry can be revised, also after a restart", async () => {
  const first = await project();
  await first.remember({ ...ROUNDING, commit: false });
  await first.close();
  const { remember, stored, status } = await teamAt(first.root, { home: first.home });
  await remember({ ...ROUNDING, fact: 'It is rounded once.' });
  expect(stored(PATH)).not.toContain(ROUNDING.fact);
  expect(status()).toBe('');
});

test.each(['first', 'second'])(
  'when a slow hook rejects the %s entry, what was saved meanwhile stays',
  async (which) => {
    const { root, script, begun, go, remember, append, stored } = await project();
    if (which === 'second') await remember(QUEUE);
    script('hooks/pre-commit', `${WAIT}echo "Not today"; exit 1\n`);
    const writing = remember(ROUNDING).catch((error) => error.message);
    await begun();
    append('MEMORY.md');
    writeFiles(root, { '.agents/skills/other.md': 'Of another tool' });
    go();
    expect(await writing).toContain('Not today');
    expect(stored('MEMORY.md')).toContain(MINE);
    expect(stored('MEMORY.md')).not.toContain(PATH);
    expect(existsSync(join(root, STORE, 'gotchas'))).toBe(false);
    expect(readdirSync(join(root, '.agents/skills'))).toEqual(['other.md']);
  },
);

test('a hook that stages everything adds only its formatting to the commit', async () => {
  const { root, script, remember, append, committed, inGit, status } = await project();
  await remember(QUEUE);
  append('MEMORY.md');
  writeFiles(root, { 'tax.py': '# Half done\n' });
  const before = status();
  const file = `${STORE}/${PATH}`;
  script(
    'hooks/pre-commit',
    `sed -i.old 's/^[*][*]Why:[*][*]/__Why:__/' ${file}; rm ${file}.old; git add -u\n`,
  );
  await remember(ROUNDING);
  expect(committed()).toEqual([`M\t${STORE}/MEMORY.md`, `A\t${file}`]);
  expect(inGit('HEAD', 'MEMORY.md')).not.toContain(MINE.trim());
  expect(inGit('HEAD', PATH)).toContain('__Why:__');
  expect(status()).toBe(before);
});

test("the user's hooks, signing and line ends apply", async () => {
  const { root, script, remember, status, stored, inGit } = await project();
  script('sign', `cat > /dev/null; printf '\\n[GNUPG:] SIG_CREATED ' >&2; echo SIGNATURE\n`);
  git(root, 'config', 'gpg.program', join(root, '.git/sign'));
  git(root, 'config', 'commit.gpgSign', 'yes');
  git(root, 'config', 'core.autocrlf', 'true');
  script('hooks/prepare-commit-msg', 'echo "Branch: $(git branch --show-current)" >> "$1"\n');
  script('hooks/post-commit', 'git rev-parse HEAD > .git/seen\n');
  await remember(QUEUE);
  writeFileSync(join(root, STORE, 'MEMORY.md'), stored('MEMORY.md').replaceAll('\n', '\r\n'));
  const { commit } = await remember(ROUNDING);
  expect(git(root, 'cat-file', 'commit', 'HEAD')).toMatch(/gpgsig SIGNATURE[^]*Branch: main/);
  expect(readFileSync(join(root, '.git/seen'), 'utf8').trim()).toBe(commit);
  expect(inGit('HEAD', 'MEMORY.md')).not.toContain('\r');
  expect(git(root, 'diff', 'HEAD', '--stat')).toBe('');
  expect(status()).not.toMatch(/^[^ ]/m);
});
