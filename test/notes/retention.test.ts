import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { writeFrontMatter } from '../../main/platform/front-matter';
import { testEngine } from '../support/engine';
import { fakeClock } from '../support/fake-clock';
import { scratchFolder, scratchHome, writeFiles } from '../support/scratch';
import { DAY, fileOf, handBrain, idsOf, snapshotOf, times } from './authoring/support';
import { TASK } from './lessons/support';

const FACTS = [
  'Prices are stored in cents, because floats lose money.',
  'Watch out: the driver drops idle connections.',
  'Never deploy on Fridays',
  'Wir haben uns für Postgres entschieden.',
  'It is safe to delete the build cache folder',
  'It is safe to delete the build cache folder on staging',
  'Source maps are on by default',
  'Source maps were on by default',
];

async function passDays({ clock, call }, days: number) {
  for (let day = 0; day < days; day++) {
    clock.jump(DAY);
    clock.advance(DAY / 96);
    await nextTurn();
    // A dry run waits its turn behind the daily one.
    await call('consolidate', { dry_run: true });
  }
}

test('two years of daily runs lose no note, and end only what its writer gave an end', async () => {
  const brain = await handBrain();
  const { call, write, inbox, access } = brain;
  for (const text of FACTS) await call('remember', { text });
  write('chunks/extracted/runbook/chunk-001.md', 'Restart the broker first.');
  for (let count = 0; count < 3; count++) await call('record_experience', TASK);
  const all = async () => {
    const input = { since: '2000-01-01', limit: 100 };
    return idsOf(
      (await brain.registry.call('recall', input, { transport: 'window' })).result.results,
    );
  };
  const before = await all();
  expect(before).toHaveLength(FACTS.length + 5);
  const brief = await call('remember', { text: 'The freeze holds for now.', ttl_days: 700 });
  expect(brief.ends_at).toBe(new Date(brain.clock.now() + 700 * DAY).toISOString());
  await access(brief.id, times(10));

  await passDays(brain, 730);
  expect(await all()).toEqual(before);
  const [last] = (await call('list_consolidations')).results;
  expect(last).toMatchObject({ started_by: 'daily', archived: [{ id: brief.id }] });
  expect((await inbox()).map(({ kind }) => kind).sort()).toEqual([
    'merge_review',
    'merge_review',
    'unused_notes',
  ]);
});

test('the daily run changes no attached folder, and asks about what has ended there', async () => {
  const brain = await handBrain();
  const path = scratchFolder();
  const old = (text, fields = {}) =>
    writeFrontMatter({ indexed_at: '2029-01-01', ...fields }, text);
  writeFiles(path, {
    'memory/ended.md': old('Ended.', { ttl_days: 14 }),
    'memory/used.md': old('Used.'),
    'memory/twin.md': old('Twin.'),
    'memory/twin-2.md': old('Twin.'),
    '_meta/log.jsonl': '{"op":"synonym_hit","original":"a","expansion":"b"}\n'.repeat(2),
  });
  await brain.call('attach_brain', { path });
  await brain.access('memory/used.md', times(5));
  const before = snapshotOf(path);
  await passDays(brain, 3);
  expect(snapshotOf(path)).toEqual(before);
  expect(await brain.inbox()).toMatchObject([{ title: expect.stringContaining('3 memories') }]);
  expect((await brain.call('consolidate')).archived).toHaveLength(1);
});

test('a memory comes back when its correction ends', async () => {
  const { call, clock } = await handBrain();
  const { id } = await call('remember', { text: 'Deploys go through Jenkins.' });
  await call('remember', { text: 'Deploys are by hand this week.', supersedes: id, ttl_days: 7 });
  const found = async () => idsOf((await call('recall', { query: 'deploys' })).results);
  expect(await found()).not.toContain(id);
  clock.jump(8 * DAY);
  const { results } = await call('recall', { query: 'deploys' });
  expect(results.find((each) => each.id === id).outdated_by).toBeUndefined();
  await call('consolidate');
  expect(await found()).toEqual([id]);
});

test.each(['forgotten', 'ended'])(
  'a memory stays superseded when its correction is %s, if that was corrected too',
  async (fate) => {
    const { call, clock } = await handBrain();
    const store = async (text, fields = {}) => (await call('remember', { text, ...fields })).id;
    const first = await store('The broker is SQS');
    const second = await store('Kafka is our broker', { supersedes: first, ttl_days: 7 });
    const third = await store('Messages go to the NATS broker', { supersedes: second });
    const found = async () => idsOf((await call('recall', { query: 'broker' })).results);
    if (fate === 'forgotten') await call('forget', { id: second });
    else clock.jump(8 * DAY);
    await call('consolidate');
    expect(await found()).toEqual([third]);
    await call('forget', { id: third });
    expect(await found()).toEqual([first]);
  },
);

test('a text with other indentation is no repeat', async () => {
  const { call } = await handBrain();
  const repeats = async (text) => (await call('remember', { text })).reinforced;
  const texts = ['Set:\n  a:\n    b: 1', 'Set:\n  a:\n  b: 1', 'set:\r\n  a:\r\n  b:  1.\n'];
  for (const [at, text] of texts.entries()) expect(await repeats(text)).toBe(at === 2);
});

test('a repeat never shortens a life', async () => {
  const { call } = await handBrain();
  const endOf = async (ttl_days) => (await call('remember', { text: 'Quince', ttl_days })).ends_at;
  const first = await endOf(9);
  expect([await endOf(1), await endOf(undefined), await endOf(1)]).toEqual([
    first,
    undefined,
    undefined,
  ]);
});

test('a home of format 12 gets back what Cairn ended by itself, and nothing else', async () => {
  const home = scratchHome();
  cpSync(join(import.meta.dirname, '../homes/format-12'), home.root, { recursive: true });
  const folder = join(home.brains, 'global');
  const [ran, forgot] = ['2029-06-01T03:00:00.400Z', '2029-07-01T12:00:00.400Z'];
  const archived = (name, at = ran) => `${name}.md.archived-${Math.floor(Date.parse(at) / 1000)}`;
  const file = (text, fields = {}) =>
    writeFrontMatter({ indexed_at: '2029-01-01', ...fields }, text);
  const paths = ['memory/cents', 'memory/fridays', 'memory/brief', 'chunks/a/1', 'chunks/b/1'];
  const log = [
    { ts: ran, op: 'consolidate_archive', paths: paths.map((path) => `${path}.md`) },
    { ts: ran, op: 'consolidate_merge', merged: 2 },
    { ts: forgot, op: 'memory_forget', path: 'memory/wrong.md' },
    { ts: forgot, op: 'ingest', source: 'b.md' },
  ];
  writeFiles(folder, {
    '_meta/log.jsonl': log.map((line) => `${JSON.stringify(line)}\n`).join(''),
    'memory/gotcha.md': file('Gotcha.', { type: 'gotcha', ttl_days: 30 }),
    'memory/chosen.md': file('Chosen.', { type: 'gotcha', ttl_days: 900 }),
    [archived('memory/cents')]: file('Cents.', { type: 'discovery', ttl_days: 14 }),
    [archived('memory/fridays')]: file('Fridays.', { type: 'pattern' }),
    [archived('memory/on-staging')]: file('Gotcha on staging.'),
    [archived('memory/copy')]: file('Gotcha.'),
    [archived('memory/brief')]: file('Brief.', { ttl_days: 3 }),
    [archived('memory/wrong', forgot)]: file('Wrong.', { type: 'discovery', ttl_days: 14 }),
    [archived('chunks/a/1')]: file('Runbook.', { source: 'a.md' }),
    [archived('chunks/b/1')]: file('Replaced.', { source: 'b.md' }),
  });

  const { call } = await testEngine({ home, clock: fakeClock() });
  await call('consolidate', { repo_id: 'global' });
  const live = (name) => readdirSync(join(folder, name)).filter((each) => each.endsWith('.md'));
  expect(live('memory').map((name) => name.slice(0, -3))).toEqual(
    'cents chosen fridays gotcha on-staging prefer-small-commits'.split(' '),
  );
  expect([live('chunks/a'), live('chunks/b')]).toEqual([['1.md'], []]);
  const lifetimes = ['cents', 'gotcha', 'chosen'].map(
    (name) => fileOf(folder, `memory/${name}.md`).fields.ttl_days,
  );
  expect(lifetimes).toEqual([null, null, 900]);
});
