import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { personalDataIn } from '../../../main/notes/sources/team/writing/personal-data';
import { setEnvironment } from '../../support/model';
import { git, scratchFolder, writeFiles } from '../../support/scratch';
import {
  entryFile,
  GATE,
  giveIdentity,
  indexFile,
  inStore,
  QUEUE,
  repositoryOf,
  ROUNDING,
  STORE,
  teamAt,
} from './support';

const PATH = 'gotchas/tax-rounds-per-line.md';

test('an entry and its index line are committed alone, and revised in place', async () => {
  const readme =
    'Shop\n\nTotals can differ by a cent from the ledger, as `round_tax` runs per line.\n';
  const team = await teamAt(repositoryOf({ 'README.md': readme }));
  writeFiles(team.root, { 'staged.txt': 'Mine', 'tax.py': '# Not staged\n' });
  git(team.root, 'add', 'staged.txt');
  const before = team.status();

  const { date, commit, doc_passages } = await team.remember(ROUNDING);
  expect(commit).toBe(git(team.root, 'rev-parse', 'HEAD'));
  expect(doc_passages).toMatchObject([{ file_path: 'README.md', line: 3 }]);
  expect(team.stored(PATH)).toBe(
    `---\nname: ${ROUNDING.name}\ndescription: ${ROUNDING.description}\nmetadata:\n  type: gotcha\n` +
      `date: ${date}\n---\n\n${ROUNDING.fact}\n\n**Why:** ${ROUNDING.why}\n\n**How to apply:** Sum rounded lines.\n`,
  );
  expect(team.stored('MEMORY.md')).toContain(
    `## Gotchas\n- [Tax rounds per line](${PATH}) — ${ROUNDING.description} (${date.slice(0, 7)})\n\n## Decisions`,
  );
  expect(team.committed()).toEqual([`A\t${STORE}/MEMORY.md`, `A\t${STORE}/${PATH}`]);
  expect(team.trailers()).toEqual([`Memory-Ref: ${PATH}`]);
  expect(team.status()).toBe(before);

  const reworded = {
    ...ROUNDING,
    name: 'cent-drift',
    description: 'Invoice tax is rounded by line',
  };
  await expect(team.remember(reworded)).rejects.toMatchObject({
    code: 'ambiguous',
    details: { candidates: [{ path: PATH }] },
  });
  expect(await team.remember({ ...reworded, update: ROUNDING.name })).toMatchObject({
    action: 'updated',
    path: PATH,
  });
  expect(team.stored('MEMORY.md')).toContain(`**UPDATED ${date}: ${reworded.description}**`);

  await team.remember({
    ...ROUNDING,
    name: 'Tax rounds per lines',
    type: 'decision',
    description: 'Rule: "per line" #4',
  });
  expect(team.committed().map((line) => line[0])).toEqual(['M', 'A', 'D']);
  expect(await team.call('team_lint')).toMatchObject({ clean: true });
  expect(team.status()).toBe(before);
});

test('a refusal names its cause, and writes nothing', async () => {
  const memory = { indexBudget: 8, rediscoveryMinutes: '30', trailer: 'Lore' };
  const team = await teamAt(
    repositoryOf({ '.agents/ultrapowers.json': JSON.stringify({ memory }) }),
  );
  const refusals = [
    [{ gate: { ...GATE, verified: false } }, 'verified'],
    [{ gate: { ...GATE, durable: false } }, 'durable'],
    [{ gate: { ...GATE, rediscovery_minutes: 29 } }, 'rediscovery_minutes'],
    [{ gate: { ...GATE, not_derivable: false } }, 'not_derivable'],
    [{ gate: undefined }, '"gate" is missing'],
    [{ why: 'See postgres://app:hunter2@db.internal/app' }, 'secret'],
    [{ fact: 'It failed for maria.silva@client.example' }, 'personal'],
    [{ fact: 'See [[no-such-entry]].' }, 'WIKILINK'],
    [{ name: '../../escape' }, 'cannot name a file'],
  ] as const;
  for (const [change, cause] of refusals) {
    await expect(team.remember({ ...ROUNDING, ...change })).rejects.toThrow(cause);
  }
  expect(existsSync(join(team.root, STORE))).toBe(false);

  await team.remember(ROUNDING);
  expect(team.trailers()).toEqual([`Lore: ${PATH}`]);
  await expect(team.remember(QUEUE)).rejects.toThrow(/budget of 8.*prune/);
  expect((await team.remember({ ...ROUNDING, why: 'The law.' })).action).toBe('updated');
  expect(team.status()).toBe('');
});

test('a commit that fails says why, and leaves the store and the staged work as they were', async () => {
  const index = indexFile('gotchas/old.md');
  const team = await teamAt(
    repositoryOf(inStore({ 'MEMORY.md': index, 'gotchas/old.md': entryFile('old') })),
  );
  const { root } = team;
  writeFiles(root, { 'staged.txt': 'Mine' });
  git(root, 'add', 'staged.txt');
  const failsWith = async (cause: RegExp) => {
    const state = () => [team.status(), team.stored('MEMORY.md'), git(root, 'rev-parse', 'HEAD')];
    const before = state();
    await expect(team.remember(QUEUE)).rejects.toThrow(cause);
    expect(state()).toEqual(before);
    expect(existsSync(join(root, STORE, 'decisions'))).toBe(false);
  };

  const hook = join(root, '.git/hooks/pre-commit');
  writeFiles(root, { '.git/hooks/pre-commit': '#!/bin/sh\necho "Not on a Friday" >&2\nexit 1\n' });
  chmodSync(hook, 0o755);
  await failsWith(/Not on a Friday/);
  rmSync(hook);

  git(root, 'config', '--unset', 'user.email');
  git(root, 'config', 'user.useConfigOnly', 'true');
  await failsWith(/identity/);
  giveIdentity(root);

  writeFiles(root, { '.git/MERGE_HEAD': git(root, 'rev-parse', 'HEAD') });
  await failsWith(/a merge is in progress/);
  rmSync(join(root, '.git/MERGE_HEAD'));

  writeFiles(root, { '.git/info/exclude': '.agents/\n' });
  await failsWith(/ignore/);
  rmSync(join(root, '.git/info/exclude'));

  writeFiles(root, inStore({ 'MEMORY.md': `<<<<<<< HEAD\n${index}=======\n>>>>>>> theirs\n` }));
  await failsWith(/conflict markers/);
});

test('other answers do not wait for a slow hook, nor show an entry that may be taken back', async () => {
  const team = await teamAt(repositoryOf());
  const hook = '#!/bin/sh\ntouch .git/begun\nuntil [ -e .git/go ]; do sleep 0.05; done\n';
  writeFileSync(join(team.root, '.git/hooks/pre-commit'), hook, { mode: 0o755 });
  const writing = team.remember(ROUNDING);
  const context = () => team.call('get_context', { prompt: ROUNDING.description });
  try {
    await expect
      .poll(() => existsSync(join(team.root, '.git/begun')), { timeout: 20_000 })
      .toBe(true);
    expect((await context()).team_memories).toEqual([]);
  } finally {
    writeFiles(team.root, { '.git/go': '' });
    await writing;
  }
  expect((await context()).team_memories).toHaveLength(1);
});

test("the user's own lines in the index stay out of the commit, staged or not", async () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const team = await teamAt(repositoryOf(inStore({ 'MEMORY.md': windows(indexFile()) })));
  writeFiles(team.root, inStore({ 'MEMORY.md': windows(`${indexFile()}Staged note\n`) }));
  git(team.root, 'add', '--all');
  await team.remember({ ...ROUNDING, commit: false });
  await team.remember(QUEUE);

  const linesIn = (text: string) => text.match(/one-mail-worker|Staged note|tax-rounds-per-line/g);
  const inGit = (revision: string) => git(team.root, 'show', `${revision}:${STORE}/MEMORY.md`);
  expect(linesIn(inGit('HEAD'))).toEqual(['one-mail-worker']);
  expect(linesIn(inGit(''))).toEqual(['one-mail-worker', 'Staged note']);
  expect(linesIn(team.stored('MEMORY.md'))).toHaveLength(3);
  expect(team.stored('MEMORY.md')).toMatch(/^\uFEFF(?:[^\n]*\r\n)+$/);
});

test('agents that write at once all get their entry, from a clone nested in the project', async () => {
  const project = repositoryOf({ '.gitignore': 'api/', ...inStore({ 'MEMORY.md': indexFile() }) });
  writeFiles(project, { 'api/main.py': 'pass\n' });
  git(join(project, 'api'), 'init', '--quiet');
  const team = await teamAt(join(project, 'api'));
  await Promise.all([1, 2, 3].map((shard) => team.remember({ ...QUEUE, name: `shard-${shard}` })));
  expect(git(project, 'show', `HEAD:${STORE}/MEMORY.md`).match(/shard-\d/g)).toHaveLength(3);
  expect(git(project, 'status', '--porcelain')).toBe('');
});

test("a store in the home folder is not the team's", async () => {
  const root = repositoryOf();
  writeFiles(join(root, '..'), inStore({ 'MEMORY.md': indexFile() }));
  for (const name of ['HOME', 'USERPROFILE']) setEnvironment(name, join(root, '..'));
  const team = await teamAt(root);
  await team.remember(ROUNDING);
  expect(team.committed()).toContain(`A\t${STORE}/${PATH}`);
});

test('a memory is promoted from the brain or a file, but never one about a person', async () => {
  const team = await teamAt(repositoryOf());
  const promote = (promote: string) => team.remember({ promote });
  const kept = await team.call('remember', { text: QUEUE.fact, type: 'decision' });
  expect(await promote(kept.id)).toMatchObject({ type: 'decision', body: QUEUE.fact });
  const liked = await team.call('remember', { text: 'Prefers tabs', type: 'preference' });
  await expect(promote(liked.id)).rejects.toThrow('about a person');

  const file = join(scratchFolder(), 'note.md');
  const personal = (type: string) =>
    `---\nname: cold-cache\ndescription: Cache: cold on Mondays\nmetadata:\n  type: ${type}\n  origin: x\n---\nSee [[my-notes]].`;
  writeFileSync(file, personal('user'));
  await expect(promote(file)).rejects.toThrow('about a person');
  writeFileSync(file, personal('gotcha'));
  expect(await promote(file)).toMatchObject({
    path: 'gotchas/cold-cache.md',
    description: 'Cache: cold on Mondays',
    body: 'See (a private note).',
  });
  expect((await team.call('team_lint')).findings).toEqual([]);
});

test('nothing is read or written through a link that leaves the store', async () => {
  const root = repositoryOf(inStore({ 'MEMORY.md': indexFile() }));
  const outside = join(scratchFolder(), 'outside');
  mkdirSync(outside);
  writeFiles(outside, { 'private.md': entryFile('private') });
  symlinkSync(outside, join(root, STORE, 'gotchas'), 'junction');
  const team = await teamAt(root);
  expect((await team.call('get_team_memory')).entries).toEqual([]);
  await expect(team.remember(ROUNDING)).rejects.toMatchObject({ code: 'forbidden' });
});

test('personal data is known by its shape, and ordinary numbers and addresses pass', () => {
  const personal = [
    '+44 20 7946 0958',
    '(415) 555-0132',
    '078-05-1120',
    '12 Elm Street',
    '4111 1111 1111 1111',
    'GB82 WEST 1234 5698 7654 32',
  ];
  expect(personal.filter((text) => !personalDataIn(text))).toEqual([]);
  const ordinary =
    'git@github.com:a/b.git, icon@2x.png, vite@5.1.0, ssh ada@build.example, ops@shop.example, 2029-12-01, 1735689600000, 10.0.0.1, +0100';
  expect(personalDataIn(ordinary)).toBeUndefined();
});
