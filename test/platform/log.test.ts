import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openLog } from '../../main/platform/log';
import { fakeClock } from '../support/fake-clock';
import { scratchFolder, scratchHome } from '../support/scratch';

const linesOf = (path) => readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);

test('writes one line of JSON for each entry', () => {
  const path = scratchHome().log;
  const log = openLog(path, fakeClock());
  log.info('Two\nlines', { files: 2 });
  log.error('Failed', new Error('Why'));
  expect(linesOf(path)).toMatchObject([
    { time: '2030-01-01T00:00:00.000Z', level: 'info', message: 'Two\nlines', files: 2 },
    { level: 'error', cause: expect.stringContaining('Error: Why\n    at ') },
  ]);
});

test('keeps the newest entries, unbroken, in two files', () => {
  const path = scratchHome().log;
  const log = openLog(path, fakeClock(), 500);
  const counts = Array.from({ length: 100 }, (_, count) => count);
  for (const count of counts) log.info('Tick', { count });
  const kept = [...linesOf(`${path}.1`), ...linesOf(path)].map(({ count }) => count);
  expect(readdirSync(dirname(path))).toHaveLength(2);
  expect(kept.length).toBeLessThan(20);
  expect(kept).toEqual(counts.slice(-kept.length));
});

test('never throws', () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  expect(() => openLog(join(file, 'log'), fakeClock()).warn('Nowhere to go')).not.toThrow();
  expect(() => openLog(file, fakeClock()).warn('No JSON', { size: 1n })).not.toThrow();
});
