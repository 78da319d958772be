import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareRestore } from '../../main/engine/backup/restore';
import { systemClock } from '../../main/platform/clock';
import { cairn, cairnJson, cliHome } from '../cli/support';
import { testEngine } from '../support/engine';
import { scratchFolder, scratchHome } from '../support/scratch';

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
