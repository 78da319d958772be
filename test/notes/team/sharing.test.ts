import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { eventsOf } from '../../support/indexed';
import { commitAll, git, scratchFolder, writeFiles } from '../../support/scratch';
import {
  entryFile,
  giveIdentity,
  indexFile,
  inStore,
  QUEUE,
  repositoryOf,
  ROUNDING,
  STORE,
  TAX,
  teamAt,
} from './support';

const PATIENCE = { timeout: 20_000 };

test('a fact travels through a bare repository to the agent of another clone, and goes stale there', async () => {
  const first = await teamAt(repositoryOf());
  const [bare, clone] = ['origin.git', 'clone'].map((name) => join(scratchFolder(), name));
  git(first.root, 'clone', '--quiet', '--bare', '.', bare);
  git(first.root, 'clone', '--quiet', bare, clone);
  giveIdentity(clone);
  const second = await teamAt(clone);
  const changes = eventsOf(second, 'team_memory_changed');
  const contextOf = async (prompt: string) =>
    (await second.call('get_context', { prompt })).team_memories;
  const prompt = 'Why is the invoice total a cent off after tax rounding?';
  expect(await contextOf(prompt)).toEqual([]);

  const { path } = await first.remember(ROUNDING);
  git(first.root, 'push', '--quiet', bare, 'main');
  git(clone, 'pull', '--quiet');
  await vi.waitUntil(() => changes.length > 0, PATIENCE);

  const anchors = [{ symbol: 'tax.py:round_tax', state: 'fresh' }];
  expect(await contextOf(prompt)).toMatchObject([{ id: path, anchors }]);
  expect(
    await contextOf('Add a currency argument to round_tax and update its callers'),
  ).toHaveLength(1);
  expect(await contextOf('Add a dark theme to each settings page')).toEqual([]);
  const context = await second.call('get_symbol_context', { symbol: 'round_tax' });
  expect(context.team_memories).toMatchObject([{ id: path }]);

  writeFiles(clone, { 'tax.py': TAX.replace('2', '3') });
  expect(await second.text('get_context', { prompt })).toContain('may be stale');
  expect((await second.call('team_prune')).changed).toMatchObject([{ path }]);

  const [{ item_id }] = (await second.call('list_inbox')).results;
  await second.call('settle_inbox_item', { item_id, action: 'retire' });
  expect(second.committed()).toContain(`D\t${STORE}/${path}`);
  await second.call('undo_inbox_item', { item_id });
  expect(second.stored(path)).toBe(first.stored(path));

  const refreshed = await second.call('team_prune', {
    decisions: [{ name: path, action: 'refresh' }],
  });
  expect(refreshed.changed).toEqual([]);
  expect((await second.call('list_inbox')).total).toBe(0);
});

test('recall climbs the five rungs, and suggests writing back what it had to dig for', async () => {
  const root = repositoryOf({
    '.gitignore': 'api/',
    '.agents/ultrapowers.json': '{"repos": [{"path": "api"}]}',
  });
  writeFiles(root, { 'retry.py': 'def backoff_ceiling():\n    pass\n' });
  commitAll(root, 'Tidy');
  writeFiles(root, { 'api/main.py': 'pass\n' });
  commitAll(join(root, 'api'), 'Pin the driver\n\nNewer ones drop idle sockets.');
  git(root, 'remote', 'add', 'origin', 'git@github.com:shop/billing.git');
  const team = await teamAt(root);
  await team.remember(ROUNDING);
  await team.remember({ ...QUEUE, fact: '明天更新缓存策略 see lib/hot-path.ts' });
  await team.call('remember', { text: 'The staging clock drifts by minutes.' });

  const recall = (query: string) => team.call('team_recall', { query });
  const rungsOf = async (query: string) => (await recall(query)).results.map(({ rung }) => rung);
  expect(await recall('rounding of invoice lines')).toMatchObject({
    results: [{ rung: 1 }],
    suggestion: undefined,
  });
  for (const query of ['Lisbon auditor', '缓存', 'lib/hot-path.ts'])
    expect(await rungsOf(query)).toEqual([2]);
  expect(await recall('why do idle sockets drop?')).toMatchObject({
    results: [
      { rung: 3, repo: 'api', subject: 'Pin the driver' },
      { rung: 4, command: 'gh search issues idle sockets drop --include-prs --repo shop/billing' },
    ],
    suggestion: expect.stringContaining('team_remember'),
  });
  expect((await recall('backoff_ceiling')).results[0]).toMatchObject({ rung: 3, subject: 'Tidy' });
  expect(await rungsOf('staging clock')).toEqual([4, 5]);
  expect(await rungsOf('"')).toEqual([]);
  expect(
    (await recall('--all $(date) `id`; "x"')).results.find(({ rung }) => rung === 4).command,
  ).toMatch(/^[\w /-]+$/);
});

test('pruning lists what is old or repeated, and applies all decisions in one commit', async () => {
  const today = new Date().toISOString().slice(0, 10);
  const slow = 'The nightly export locks the orders table.';
  const entries = {
    'gotchas/aged.md': entryFile('aged', {
      date: '2020-01-01',
      body: 'See [[export-lock]] and [[dead]].',
    }),
    'gotchas/dead.md': entryFile('dead', {
      date: '2020-01-01',
      body: 'Nothing uses the fax gateway.',
    }),
    'gotchas/export-lock.md': entryFile('export-lock', { date: today, body: slow }),
    'gotchas/orders.md': entryFile('orders', { date: today, body: `${slow} Wait for it.` }),
  };
  const index = indexFile(...Object.keys(entries), 'gotchas/lost.md');
  const team = await teamAt(repositoryOf(inStore({ 'MEMORY.md': index, ...entries })));
  expect(await team.call('team_prune')).toMatchObject({
    findings: [{ code: 'DANGLING' }],
    old: [{ name: 'aged' }, { name: 'dead' }],
    near_duplicates: [{ paths: ['gotchas/export-lock.md', 'gotchas/orders.md'] }],
    lines: 10,
    budget: 150,
  });

  const decisions = [
    { name: 'aged', action: 'refresh' },
    { name: 'dead', action: 'delete' },
    { name: 'export-lock', action: 'merge', into: 'orders' },
    { name: 'gotchas/lost.md', action: 'delete' },
  ];
  const withTypo = [...decisions, { name: 'agde', action: 'delete' }];
  await expect(team.call('team_prune', { decisions: withTypo })).rejects.toThrow('no entry "agde"');
  expect(team.status()).toBe('');

  const pruned = await team.call('team_prune', { decisions });
  expect(pruned).toMatchObject({ findings: [], old: [], near_duplicates: [], lines: 7 });
  expect(team.stored('gotchas/aged.md')).toContain('See [[orders]] and dead.');
  expect(git(team.root, 'rev-list', '--count', 'HEAD')).toBe('2');
  expect(team.trailers().sort()).toEqual(Object.keys(entries).map((path) => `Memory-Ref: ${path}`));
  expect(team.status()).toBe('');
});
