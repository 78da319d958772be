import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect, formatVersionOf } from '../../../main/platform/database/connection';
import { openUserDb } from '../../../main/platform/database/user-db';
import { scratchHome } from '../../support/scratch';

const MIGRATIONS = [
  'CREATE TABLE notes (text TEXT)',
  'ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 0',
  'UPDATE notes SET text = upper(text)',
];

function homeAtFormat(version: number) {
  const home = scratchHome();
  const database = openUserDb(home, MIGRATIONS.slice(0, version));
  database.exec("INSERT INTO notes (text) VALUES ('kept')");
  database.close();
  return home;
}

function contentOf(database) {
  const content = [formatVersionOf(database), database.prepare('SELECT * FROM notes').all()];
  database.close();
  return content;
}

test('a new home gets every migration, and reopening it none; neither makes a backup', () => {
  const home = homeAtFormat(3);
  expect(contentOf(openUserDb(home, MIGRATIONS))).toEqual([3, [{ text: 'kept', stars: 0 }]]);
  expect(existsSync(home.backups)).toBe(false);
});

test('an older format is migrated, with a backup before each step', () => {
  const home = homeAtFormat(1);
  expect(contentOf(openUserDb(home, MIGRATIONS))).toEqual([3, [{ text: 'KEPT', stars: 0 }]]);
  const backups = readdirSync(home.backups).map((name) => connect(join(home.backups, name)));
  expect(backups.map(contentOf)).toEqual([
    [1, [{ text: 'kept' }]],
    [2, [{ text: 'kept', stars: 0 }]],
  ]);
});

test('a migration that fails changes nothing, and can be tried again', () => {
  const home = homeAtFormat(1);
  const failing = [MIGRATIONS[0], 'DELETE FROM notes; SELECT * FROM absent'];
  expect(() => openUserDb(home, failing)).toThrow('absent');
  expect(contentOf(openUserDb(home, MIGRATIONS))).toEqual([3, [{ text: 'KEPT', stars: 0 }]]);
});

test('a newer format is refused, and left as it is', () => {
  const home = homeAtFormat(3);
  const before = readFileSync(home.userDatabase);
  expect(() => openUserDb(home, MIGRATIONS.slice(0, 2))).toThrow(
    expect.objectContaining({ code: 'newer_format' }),
  );
  expect(readFileSync(home.userDatabase).equals(before)).toBe(true);
});

test('a damaged file is refused, and left as it is', () => {
  const home = scratchHome();
  const damaged = 'This is no database. '.repeat(100);
  writeFileSync(home.userDatabase, damaged);
  expect(() => openUserDb(home, MIGRATIONS)).toThrow(
    expect.objectContaining({ code: 'unreadable', fix: expect.stringContaining(home.backups) }),
  );
  expect(readFileSync(home.userDatabase, 'utf8')).toBe(damaged);
});
