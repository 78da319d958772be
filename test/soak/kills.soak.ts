import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { USER_DB_MIGRATIONS } from '../../main/engine/formats';
import { databasesIn } from '../../main/engine/recovery/repair';
import { connect, formatVersionOf, SQLITE_SUFFIXES } from '../../main/platform/database/connection';
import { isDamaged } from '../../main/platform/database/damage';
import { openUserDb } from '../../main/platform/database/user-db';
import { manyFiles } from '../support/indexed';
import { commitAll, scratchHome, writeFiles } from '../support/scratch';
import { expectAsFresh, untilIdle } from './support/fresh';
import { familyOf } from './support/machine';
import { Dice, IS_SHORT, report, sized } from './support/plan';
import { shopOf } from './support/project';
import { NoAnswer, Served } from './support/served';
import { STEP_FILES, Workload } from './support/workload';

const KILLS = sized(900, 4);
const MODEL_KILLS = sized(70, 0);
const MIGRATION_KILLS = sized(30, 2);
/** Every kill is followed by a check of whole databases, which would take ever longer in one home. */
const KILLS_PER_HOME = 100;
/** A life is counted in its slowest steps, so that a busy machine gets as far as an idle one. */
const LIVES = [0, 1];
/** What stands for the time of a step, in a life that has finished none. */
const FIRST_STEP_MS = 500;

const homes = Array.from({ length: Math.ceil(KILLS / KILLS_PER_HOME) }, (_, index) => index);

test.skipIf(IS_SHORT)('kills with the model on leave code and notes found by meaning', async () => {
  const served = await new Served().withModel();
  await killAtWork(served, MODEL_KILLS, new Dice(homes.length), async () => {
    await served.call('remember', { text: 'The automobile must be parked in the garage.' });
  });
  // Neither question has a word in common with its answer.
  const answerTo = (name: string, query: string) => async () =>
    JSON.stringify(await served.call(name, { query, limit: 5 }));
  await expect.poll(answerTo('recall', 'where does a car go')).toContain('automobile');
  await expect.poll(answerTo('find_code', 'shopping basket')).toContain('src/cart.ts');
});

test.for(homes)('kills lose no acknowledged write, and leave nothing behind: home %i', (home) =>
  killAtWork(new Served(), Math.min(KILLS_PER_HOME, KILLS - home * KILLS_PER_HOME), new Dice(home)),
);

async function killAtWork(served: Served, kills: number, dice: Dice, prepare = async () => {}) {
  await served.start();
  const root = shopOf(served);
  writeFiles(join(root, 'steps'), manyFiles(STEP_FILES));
  commitAll(root);
  await served.call('index_directory', { path: root, wait: true });
  await prepare();
  // A replay waits until the past is read, which no one life would be long enough for.
  await served.call('get_timeline', { symbol: 'rate' });
  await untilIdle(served);
  const workload = new Workload(served, root, dice);

  for (let kill = 0; kill < kills; kill++) {
    const [slowest, ...others] = workload.activities();
    const faults = others.map(repeatWhileAnswered);
    let stepMs = FIRST_STEP_MS;
    for (let steps = dice.pick(LIVES); steps > 0; steps--) {
      const begun = performance.now();
      await slowest();
      stepMs = performance.now() - begun;
    }
    faults.push(repeatWhileAnswered(slowest));
    await sleep(dice.fraction() * stepMs);
    await killWhole(served);
    expect((await Promise.all(faults)).filter(Boolean)).toEqual([]);
    await served.start();
    await workload.acknowledged.checkLatest();
  }

  await workload.acknowledged.checkAll();
  for (const checkout of workload.checkouts()) await expectAsFresh(served, checkout);
  expect(served.loggedErrors()).toEqual([]);
  report(`${kills} kills. Acknowledged, and found again: ${workload.acknowledged.summary()}`);
}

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

/** Gives what went wrong, if it was anything but the engine's end. */
async function repeatWhileAnswered(step: () => Promise<void>): Promise<string | undefined> {
  try {
    for (;;) await step();
  } catch (error) {
    return error instanceof NoAnswer ? undefined : String(error);
  }
}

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
