import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../main/platform/database/connection';
import { testEngine } from '../support/engine';
import { fakeClock } from '../support/fake-clock';
import { eventsOf, symbolsIn } from '../support/indexed';
import { scratchProject } from '../support/scratch';

async function usedEngine() {
  const clock = fakeClock();
  const engine = await testEngine({ clock });
  const path = scratchProject({ 'tax.py': 'def rate(): pass\n' });
  await engine.call('index_directory', { path, wait: true });
  await engine.call('fleet_add_task', { title: 'Round prices' });
  const copyWhenQuiet = () => {
    clock.advance(15_000);
    return existsSync(engine.home.rollingCopy);
  };
  await expect.poll(copyWhenQuiet).toBe(true);
  return { ...engine, clock };
}

/** Ruins one table, which no start reads. */
function ruinTable(path: string, table: string) {
  const database = connect(path);
  const sql = 'SELECT rootpage FROM sqlite_schema WHERE tbl_name = ?';
  const pages = database.prepare<[string], number>(sql).pluck().all(table);
  const size = database.pragma('page_size', { simple: true }) as number;
  database.close();
  const bytes = readFileSync(path);
  for (const page of pages) bytes.fill(0xa5, (page - 1) * size, page * size);
  writeFileSync(path, bytes);
}

test.each([
  ['overwritten', 'This is no database. '.repeat(100)],
  ['emptied', ''],
])('a user database that was %s is kept aside, and its copy is offered', async (_, ruin) => {
  const first = await usedEngine();
  const { home, clock } = first;
  await first.call('remember', { text: 'Exports run at 02:00.' });
  await first.close();
  writeFileSync(home.userDatabase, ruin);

  const second = await testEngine({ home, clock });
  const [notice] = (await second.call('get_status')).data_problems;
  const [, keptAt, backup] = /kept at (.+?)\. .*cairn restore "(.+)"/.exec(notice);
  expect(readFileSync(keptAt, 'utf8')).toBe(ruin);
  expect(backup).not.toBe(home.rollingCopy);
  const [{ item_id }] = (await second.call('list_inbox')).results;
  await second.call('settle_inbox_item', { item_id, action: 'restore' });
  await second.close();

  const third = await testEngine({ home, clock });
  expect(await third.text('fleet_export')).toContain('Round prices');
  expect((await third.call('recall', { query: 'exports' })).total).toBe(1);
  expect((await third.call('get_status')).data_problems).toEqual([]);
});

/** The paths in a folder of the backups, as one text. */
function pathsIn({ backups }, name: string) {
  return existsSync(join(backups, name))
    ? readdirSync(join(backups, name), { recursive: true }).join()
    : '';
}

async function engineWithCopiedNote() {
  const engine = await usedEngine();
  const { id } = await engine.call('remember', { text: 'Exports run at 02:00.' });
  const copiedWhenQuiet = () => {
    engine.clock.advance(15_000);
    return pathsIn(engine.home, 'cairn-recent');
  };
  await expect.poll(copiedWhenQuiet).toContain(join(id));
  return { ...engine, id };
}

test('the automatic copy soon has a new note, and brings it back with the database', async () => {
  const { call, close, home, clock } = await engineWithCopiedNote();
  expect((await call('list_backups')).results).toMatchObject([
    { name: 'cairn-recent', kind: 'automatic', holds: 'everything' },
  ]);
  await call('restore_backup', { name: 'cairn-recent' });
  await close();
  rmSync(home.brains, { recursive: true });
  rmSync(home.userDatabase);

  const second = await testEngine({ home, clock });
  expect((await second.call('recall', { query: 'exports' })).total).toBe(1);
  expect(await second.text('fleet_export')).toContain('Round prices');
});

test('the loss of the notes does not overwrite their copy', async () => {
  const { call, home, clock, id } = await engineWithCopiedNote();
  rmSync(home.brains, { recursive: true });
  await call('fleet_add_task', { title: 'Add tax' });
  const keptAfterAnHour = () => {
    clock.advance(600_000);
    return readdirSync(home.backups).find((name) => name.startsWith('before-loss'));
  };
  await expect.poll(keptAfterAnHour).toBeDefined();
  expect(pathsIn(home, keptAfterAnHour())).toContain(join(id));
});

test('a repository that is forgotten leaves the automatic copy', async () => {
  const { call, home } = await engineWithCopiedNote();
  await call('remove_repository', { repo_id: 'project', forget: true });
  await expect.poll(() => pathsIn(home, 'cairn-recent')).not.toContain('project');
});

test('damage to the index that shows only on a later read leads to a rebuild', async () => {
  const first = await usedEngine();
  const { home, clock } = first;
  await first.close();
  ruinTable(home.indexDatabase, 'symbols');

  const second = await testEngine({ home, clock });
  const restarts = eventsOf(second, 'restart_needed');
  await expect(symbolsIn(second)).rejects.toMatchObject({ code: 'unreadable' });
  await expect.poll(() => restarts).toMatchObject([{ reason: 'damage' }]);
  await second.close();

  const third = await testEngine({ home, clock });
  await expect.poll(() => symbolsIn(third)).toEqual(['tax.py:rate']);
  expect(await third.text('fleet_export')).toContain('Round prices');
});

test('a timer that fails is logged, and the engine carries on', async () => {
  const clock = fakeClock();
  const { platform, home } = await testEngine({ clock });
  platform.clock.after(1, () => writeFileSync(home.root, ''));
  clock.advance(1);
  expect(readFileSync(home.log, 'utf8')).toContain('A timer failed');
});
