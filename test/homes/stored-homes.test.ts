import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATABASE, USER_FILES } from '../../main/engine/backup/contents';
import { USER_DB_MIGRATIONS } from '../../main/engine/formats';
import { testEngine } from '../support/engine';
import { fakeClock } from '../support/fake-clock';
import { scratchHome, writeFiles } from '../support/scratch';
import { fillHome } from './fill';
import { moveRepository } from './moving';
import { shopRepository, taxWith } from './shop';

const STORED_ROOT = '/projects/shop';
const STORED_HOME = '/cairn-home';
const CURRENT = join(import.meta.dirname, `format-${USER_DB_MIGRATIONS.length}`);
const stored = readdirSync(import.meta.dirname).filter((name) => name.startsWith('format-'));

/** Answers as the window gets them, which leaves no trace in the home. */
async function answersTo(calls, engine, root: string) {
  const answers = [];
  for (const [name, input] of calls) {
    const { result } = await engine.registry.call(name, input, { transport: 'window', cwd: root });
    answers.push([name, input, result]);
  }
  const text = JSON.stringify(answers).replaceAll(root, STORED_ROOT);
  return JSON.parse(text.replaceAll(engine.home.root, STORED_HOME));
}

test.each(stored)('a home of %s opens whole, and answers as it did', async (name) => {
  const [home, root] = [scratchHome(), shopRepository()];
  writeFiles(root, taxWith('0.25'));
  cpSync(join(import.meta.dirname, name), home.root, { recursive: true });
  moveRepository(home.root, STORED_ROOT, root);
  const { time, answers } = JSON.parse(
    readFileSync(join(import.meta.dirname, name, 'answers.json'), 'utf8'),
    // Format 12 gave an unused memory a day on which it would be archived. Nothing ends so now.
    (key, value) => (key === 'expiry' && value.reason === 'unused' ? undefined : value),
  );

  const engine = await testEngine({ home, clock: fakeClock(time) });
  await engine.call('index_directory', { path: root, wait: true });
  // A default is not stored, so a later version may raise it.
  for (const [, , result] of answers) delete result.settings?.max_file_bytes;
  // The estimate's formula is worked out when asked, and has changed.
  for (const [, , result] of answers) delete result.formula;
  // Later versions may add fields, and may change none.
  expect(await answersTo(answers, engine, root)).toMatchObject(answers);
});

/** After adding a migration, run this with CAIRN_STORE_HOME=1. A stored home never changes. */
test('the current format has a stored home', async () => {
  if (process.env.CAIRN_STORE_HOME && !existsSync(CURRENT)) {
    const [clock, root] = [fakeClock(Date.now()), shopRepository()];
    const engine = await testEngine({ clock });
    const answers = await answersTo(await fillHome(engine, root), engine, root);
    await engine.close();
    for (const name of [DATABASE, ...USER_FILES]) {
      cpSync(join(engine.home.root, name), join(CURRENT, name), { recursive: true });
    }
    moveRepository(CURRENT, root, STORED_ROOT);
    writeFileSync(
      join(CURRENT, 'answers.json'),
      JSON.stringify({ time: clock.now(), answers }, null, 1),
    );
  }
  expect(existsSync(CURRENT)).toBe(true);
});
