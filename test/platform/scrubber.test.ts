import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../main/platform/database/connection';
import { Scrubber } from '../../main/platform/database/scrubber';
import { openUserDb } from '../../main/platform/database/user-db';
import { scratchHome } from '../support/scratch';

const TABLE = 'CREATE TABLE t (id INTEGER PRIMARY KEY, text TEXT); CREATE INDEX i ON t (text);';
const ROWS = 20_000;

const idsIn = (path: string) =>
  Array.from(readFileSync(path, 'latin1').matchAll(/<row (\d+)>/g), ([, id]) => Number(id));

test('no deleted row is left, while writes go on and a reader holds the log', async () => {
  const scrubber = new Scrubber();
  const database = openUserDb(scratchHome(), [TABLE]);
  onTestFinished(() => (database.close(), scrubber.close()));
  database.pragma('synchronous = OFF');
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const insert = database.prepare('INSERT INTO t VALUES (?, ?)');
  const remove = database.prepare('DELETE FROM t WHERE id = ?');
  const add = (id: number) =>
    insert.run(id, `<row ${id}>${'x'.repeat(random(id % 50 ? 600 : 9000))}`);
  const deleted = new Set(Array.from({ length: ROWS }, () => random(ROWS)));
  database.transaction(() => {
    for (let id = 0; id < ROWS; id++) add(id);
    for (const id of deleted) remove.run(id);
  })();
  database.pragma('wal_checkpoint(TRUNCATE)');
  const left = () => idsIn(database.name).filter((id) => deleted.has(id));
  expect(left()).not.toEqual([]);

  const reader = connect(database.name);
  reader.exec('BEGIN; SELECT count(*) FROM t');
  let next = ROWS;
  add(next++);
  const writing = setInterval(() => {
    add(next++);
    if (next === ROWS + 5) reader.close();
  });
  await scrubber.scrub(database).finally(() => clearInterval(writing));

  expect(reader.open).toBe(false);
  expect(left()).toEqual([]);
  expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(database.prepare('SELECT count(*) FROM t').pluck().get()).toBe(next - deleted.size);
});

test('what an earlier format deleted is gone after its migration', () => {
  const home = scratchHome();
  const earlier = connect(home.userDatabase);
  earlier.exec(`${TABLE} INSERT INTO t VALUES (1, '<row 1>'); DELETE FROM t WHERE id = 1`);
  earlier.exec('PRAGMA user_version = 1').close();
  expect(idsIn(home.userDatabase)).toContain(1);
  openUserDb(home, [TABLE, 'SELECT 1']).close();
  expect(idsIn(home.userDatabase)).toEqual([]);
});
