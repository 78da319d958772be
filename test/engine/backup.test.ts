import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { prepareRestore } from '../../main/engine/backup/restore';
import { systemClock } from '../../main/platform/clock';
import { cairn, cairnJson, cliHome } from '../cli/support';
import { testEngine } from '../support/engine';
import { fakeClock } from '../support/fake-clock';
import { eventsOf } from '../support/indexed';
import { scratchFolder, scratchHome, scratchProject } from '../support/scratch';

const notePath = (home) => join(home.brains, 'global', 'memory', 'größe.md');

/** Writes a number to the database and to a file in one step, as a feature would. */
function writeBoth({ platform, home }, number: number) {
  platform.inbox.post({ kind: 'count', key: 'count', title: String(number) });
  mkdirSync(join(notePath(home), '..'), { recursive: true });
  writeFileSync(`${notePath(home)}.new`, String(number));
  renameSync(`${notePath(home)}.new`, notePath(home));
}

function readBoth({ platform, home }) {
  return [platform.inbox.list('open')[0]?.title, readFileSync(notePath(home), 'utf8')];
}

test('a backup made during writes holds one instant, and what it replaces is kept', async () => {
  const engine = await testEngine();
  let [written, isBackingUp] = [0, true];
  const backingUp = engine.call('create_backup').finally(() => (isBackingUp = false));
  while (isBackingUp) {
    writeBoth(engine, ++written);
    await new Promise(setImmediate);
  }
  await backingUp;
  writeBoth(engine, -1);

  const [{ name }] = (await engine.call('list_backups')).results;
  const { kept_at } = await engine.call('restore_backup', { name });
  await engine.close();
  const [inDatabase, inFile] = readBoth(await testEngine({ home: engine.home }));
  expect(Number(inDatabase)).toBeGreaterThan(0);
  expect(inFile).toBe(inDatabase);
  expect(readFileSync(notePath({ brains: join(kept_at, 'brains') }), 'utf8')).toBe('-1');
});

test('an id that the Inbox gave out after a backup is not given again after its restore', async () => {
  const engine = await testEngine();
  const { path } = await engine.call('create_backup');
  const ask = ({ platform }, key) => platform.inbox.post({ kind: 'count', key, title: key });
  const last = ['a', 'b', 'c'].map((key) => ask(engine, key)).at(-1);
  await engine.call('restore_backup', { name: basename(path) });
  await engine.close();
  const restored = await testEngine({ home: engine.home });
  ask(restored, 'd');
  const ids = restored.platform.inbox.list('open').map(({ item_id }) => item_id);
  expect(ids).toEqual([last + 1, last + 2]);
});

test('a damaged, cut, foreign or newer backup is refused, and nothing changes', async () => {
  const engine = await testEngine();
  const bytes = readFileSync((await engine.call('create_backup')).path);
  engine.platform.userDb.pragma('user_version = 9999');
  const newer = readFileSync((await engine.call('create_backup')).path);
  const flipped = Buffer.from(bytes);
  flipped[flipped.length - 6] ^= 1;

  const home = scratchHome();
  const file = join(scratchFolder(), 'backup');
  const cases = [
    [flipped, 'unreadable'],
    [bytes.subarray(0, -20), 'unreadable'],
    ['Some notes.', 'unreadable'],
    ['', 'unreadable'],
    [newer, 'newer_format'],
  ];
  for (const [content, code] of cases) {
    writeFileSync(file, content);
    await expect(prepareRestore(home, file, systemClock)).rejects.toMatchObject({ code });
  }
  expect(readdirSync(home.root)).toEqual([]);
});

test('the commands carry data to another home, even one whose database is ruined', async () => {
  const [from, to] = [cliHome({ slow_save_ms: 77 }), cliHome()];
  const file = join(scratchFolder(), 'my backup.tar.gz');
  expect(await cairnJson(from, ['backup', file])).toMatchObject({ path: file });
  expect((await cairn(from, ['backup', file])).stderr).toContain('--force');
  expect(readdirSync(from.backups)).toEqual([]);

  writeFileSync(to.userDatabase, 'This is not a database, and it is long enough to tell.');
  expect(await cairn(to, ['restore', file])).toMatchObject({ code: 0, stderr: '' });
  expect((await cairnJson(to, ['call', 'get_settings'])).settings.slow_save_ms).toBe(77);

  rmSync(to.settings);
  expect(await cairn(to, ['restore', file])).toMatchObject({ code: 0, stderr: '' });
  expect(readFileSync(to.settings, 'utf8')).toContain('77');
});

const noteOn = (subject) => ({ text: `The ${subject} runs nightly.`, scope: 'global' });

async function subjectsIn(engine) {
  const { results } = await engine.call('recall', { query: 'nightly', repo_id: 'global' });
  return results.map((each) => /The (\w+) runs/.exec(JSON.stringify(each))[1]).sort();
}

async function backedUpThenChanged() {
  const clock = fakeClock();
  const engine = await testEngine({ clock });
  await engine.call('remember', noteOn('export'));
  const name = basename((await engine.call('create_backup')).path);
  await engine.call('remember', noteOn('vacuum'));
  const restarted = async (running) => {
    await running.close();
    clock.advance(1000);
    return testEngine({ home: engine.home, clock });
  };
  return { engine, clock, name, restarted };
}

test('a restore that waits is shown, and once it is cancelled no start does it', async () => {
  const { engine, clock, name, restarted } = await backedUpThenChanged();
  const restarts = eventsOf(engine, 'restart_needed');
  const waiting = await engine.call('restore_backup', { name });
  expect((await engine.call('list_backups')).waiting).toEqual(waiting);
  expect(await engine.text('get_status')).toContain('cairn restore --cancel');

  clock.advance(9000);
  await engine.call('cancel_restore');
  clock.advance(2000);
  expect([restarts, (await engine.call('get_status')).data_problems]).toEqual([[], []]);
  await expect(engine.call('cancel_restore')).rejects.toMatchObject({ code: 'not_found' });
  expect(await subjectsIn(await restarted(engine))).toEqual(['export', 'vacuum']);
});

test('a restore restarts Cairn, is confirmed in the Inbox, and is taken back there', async () => {
  const { engine, clock, name, restarted } = await backedUpThenChanged();
  const restarts = eventsOf(engine, 'restart_needed');
  const { kept_at } = await engine.call('restore_backup', { name });
  clock.advance(10_000);
  expect(restarts).toMatchObject([{ reason: 'restore' }]);

  const second = await restarted(engine);
  expect(await subjectsIn(second)).toEqual(['export']);
  const { results, restored } = await second.call('list_backups');
  expect(restored).toMatchObject({ kept_at });
  expect(results[0]).toMatchObject({ path: kept_at, kind: 'set_aside', holds: 'everything' });
  const [{ item_id, title }] = (await second.call('list_inbox')).results;
  expect(title).toContain('Restored the backup of');
  await second.call('settle_inbox_item', { item_id, action: 'take_back' });
  expect(await subjectsIn(await restarted(second))).toEqual(['export', 'vacuum']);
});

test('the command lists what it set aside, takes a restore back, and cancels one', async () => {
  const home = cliHome();
  const call = (name, input) => cairnJson(home, ['call', name, JSON.stringify(input)]);
  await call('remember', noteOn('export'));
  const name = basename((await call('create_backup', {})).path);
  await call('remember', noteOn('vacuum'));
  await call('restore_backup', { name });
  expect((await cairn(home, ['restore', '--cancel'])).stdout).toContain('Nothing has changed');

  const { kept_at } = await cairnJson(home, ['restore', name]);
  // Earlier versions wrote no manifest there.
  rmSync(join(kept_at, 'cairn-backup.json'));
  expect((await cairn(home, ['restore', '--list'])).stdout).toContain(kept_at);
  expect(await subjectsIn({ call })).toEqual(['export']);
  expect(await cairn(home, ['restore', '--undo'])).toMatchObject({ code: 0, stderr: '' });
  expect(await subjectsIn({ call })).toEqual(['export', 'vacuum']);
  expect((await cairn(home, ['restore'])).stderr).toContain('--list');
});

test('notes that were set aside beside a ruined database can be had back', async () => {
  const { engine, clock, name, restarted } = await backedUpThenChanged();
  const { home } = engine;
  await engine.close();
  writeFileSync(home.userDatabase, 'This is no database. '.repeat(100));
  const { kept_at } = await prepareRestore(home, join(home.backups, name), clock);
  const second = await restarted(engine);
  expect(await second.call('restore_backup', { name: basename(kept_at) })).toMatchObject({
    holds: 'notes',
  });
  expect(await subjectsIn(await restarted(second))).toEqual(['export', 'vacuum']);
});

test('a backup holds attached brains, and a restore brings back only what their folders lost', async () => {
  const path = scratchProject({
    'memory/export.md': noteOn('export').text,
    'memory/vacuum.md': noteOn('vacuum').text,
    'diary.txt': 'Not part of the brain.',
  });
  const engine = await testEngine();
  await engine.call('attach_brain', { path });
  const backup = await engine.call('create_backup');
  expect(gunzipSync(readFileSync(backup.path)).includes('Not part of')).toBe(false);
  rmSync(join(path, 'memory/export.md'));
  writeFileSync(join(path, 'memory/vacuum.md'), noteOn('cleanup').text);

  const home = scratchHome();
  await prepareRestore(home, backup.path, systemClock);
  expect(await subjectsIn(await testEngine({ home }))).toEqual(['cleanup', 'export']);
  expect(readdirSync(join(path, 'memory'))).toEqual(['vacuum.md']);
  expect(readdirSync(join(home.brains, 'global/memory'))).toEqual(['export.md']);
});
