import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openIndexDb } from '../../../main/platform/database/index-db';
import { recordingLog } from '../../support/log';
import { scratchHome } from '../../support/scratch';

const FORMAT = { schema: 'CREATE TABLE files (path TEXT)', revision: '1' };

/** Stores a row, lets `meanwhile` at the file, and counts the rows after opening it again. */
function rowsAfter(meanwhile: (path: string) => void, format = FORMAT) {
  const path = scratchHome().indexDatabase;
  openIndexDb(path, FORMAT, recordingLog()).exec("INSERT INTO files VALUES ('a.py')").close();
  meanwhile(path);
  const database = openIndexDb(path, format, recordingLog());
  const rows = database.prepare('SELECT count(*) FROM files').pluck().get();
  database.close();
  return rows;
}

test('the same format keeps its rows', () => {
  expect(rowsAfter(() => {})).toBe(1);
});

test.each([{ revision: '2' }, { schema: 'CREATE TABLE files (path TEXT, size INTEGER)' }])(
  'the change %j starts it empty',
  (change) => {
    expect(rowsAfter(() => {}, { ...FORMAT, ...change })).toBe(0);
  },
);

test.each(
  Object.entries({
    deleted: (path) => rmSync(path),
    overwritten: (path) => writeFileSync(path, 'This is no database. '.repeat(100)),
    emptied: (path) => truncateSync(path, 0),
    'cut short': (path) => truncateSync(path, 4096),
  }),
)('a file that was %s starts empty', (_, damage) => {
  expect(rowsAfter(damage)).toBe(0);
});
