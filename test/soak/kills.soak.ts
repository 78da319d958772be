import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { USER_DB_MIGRATIONS } from '../../main/engine/formats';
import { databasesIn } from '../../main/engine/recovery/repair';
import { connect, formatVersionOf, SQLITE_SUFFIXES } from '../../main/platform/database/connection';
import { isDamaged } from '../../main/platform/database/damage';
import { openUserDb } from '../../main/platform/database/user-db';
import { graphOf, manyFiles } from '../support/indexed';
import { commitAll, scratchHome, writeFiles } from '../support/scratch';
import { familyOf } from './support/machine';
import { Dice, report, sized } from './support/plan';
import { writeShop } from './support/project';
import { Refusal, Served } from './support/served';
import { Workload } from './support/workload';

const KILLS = sized(170, 4);
const MIGRATION_KILLS = sized(30, 2);
/** A life is counted in steps, so that a busy machine gets as far as an idle one. */
const LIVES = [0, 2, 5, 10, 20, 40];

test('kills at random moments lose no acknowledged write, and leave nothing behind', async () => {
  const dice = new Dice();
  const served = await new Served().start();
  const root = writeShop(served);
  writeFiles(join(root, 'steps'), manyFiles(300));
  commitAll(root);
  await served.call('index_directory', { path: root, wait: true });
  // A replay waits until the past is read, which no one life would be long enough for.
  await served.call('get_timeline', { symbol: 'rate' });
  await expect.poll(async () => (await served.call('get_status')).state).toBe('idle');
  const workload = new Workload(served, root, dice);

  for (let kill = 0; kill < KILLS; kill++) {
    // Otherwise nearly every life would be spent on the index that the last one left partial.
    if (dice.chance(0.6)) await served.call('index_directory', { path: root, wait: true });
    let steps = 0;
    const refusals = workload.activities().map(async (activity) => {
      try {
        for (; ; steps++) await activity();
      } catch (error) {
        return error instanceof Refusal ? error.message : undefined;
      }
    });
    await expect.poll(() => steps, { interval: 5 }).toBeGreaterThanOrEqual(dice.pick(LIVES));
    await sleep(dice.below(100));
    await killWhole(served);
    expect((await Promise.all(refusals)).filter(Boolean)).toEqual([]);
    await served.start();
    await workload.checkLatest();
  }

  await workload.checkAll();
  await expect.poll(async () => (await served.call('get_status')).state).toBe('idle');
  const fresh = await new Served().start();
  await fresh.call('index_directory', { path: root, wait: true, history: false });
  expect(await graphOf(served)).toEqual(await graphOf(fresh));
  expect(served.loggedErrors()).toEqual([]);
  report(`${KILLS} kills. Acknowledged, and found again: ${workload.summary()}`);
});

test('kills during a migration lose nothing', async () => {
  const dice = new Dice();
  const served = new Served();
  const { home } = served;
  const old = scratchHome();
  const database = openUserDb(old, USER_DB_MIGRATIONS.slice(0, 1));
  // Enough that the copy before each step takes a while.
  database.exec(`CREATE TABLE kept AS WITH RECURSIVE counter (n) AS
    (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 2000)
    SELECT n, randomblob(1000) AS ballast FROM counter`);
  database.close();

  const formats = [];
  for (let kill = 0; kill < MIGRATION_KILLS; kill++) {
    for (const suffix of SQLITE_SUFFIXES) rmSync(home.userDatabase + suffix, { force: true });
    rmSync(home.backups, { recursive: true, force: true });
    copyFileSync(old.userDatabase, home.userDatabase);
    const starting = served.start().catch(() => undefined);
    const step = 1 + dice.below(USER_DB_MIGRATIONS.length - 1);
    const copy = join(home.backups, `cairn-format-${step}.db`);
    await expect.poll(() => existsSync(copy), { interval: 1 }).toBe(true);
    await sleep(dice.below(15));
    await killWhole(served);
    await starting;
    formats.push(contentOf(home.userDatabase).format);

    await served.start();
    await served.stop();
    const migrated = { format: USER_DB_MIGRATIONS.length, rows: 2000 };
    expect(contentOf(home.userDatabase)).toEqual(migrated);
    expect(contentOf(copy)).toEqual({ format: step, rows: 2000 });
  }
  const midway = formats.filter((format) => format < USER_DB_MIGRATIONS.length).length;
  report(`${MIGRATION_KILLS} kills, ${midway} of them before the last step had ended`);
  expect(served.loggedErrors()).toEqual([]);
});

/** Only the engine is killed. What it started must end by itself. */
async function killWhole(served: Served) {
  const { pid } = served.process;
  await served.kill();
  await expect.poll(() => familyOf(pid)).toEqual([]);
  expect(databasesIn(served.home).filter(isDamaged)).toEqual([]);
}

function contentOf(path: string) {
  const database = connect(path);
  const rows = database.prepare('SELECT count(*) FROM kept').pluck().get();
  const format = formatVersionOf(database);
  database.close();
  return { format, rows };
}
