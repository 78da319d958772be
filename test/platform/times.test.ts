import { expect, test } from 'vitest';
import { parseTime, readTime } from '../../main/platform/times';
import { commitAll, git, scratchProject } from '../support/scratch';

const HOUR = 3_600_000;
const now = new Date(2030, 2, 10, 15, 30).getTime();

test.each([
  ['now', now],
  ['7d ago', now - 168 * HOUR],
  ['7d', now - 168 * HOUR],
  [' 2 Hours  ago', now - 2 * HOUR],
  ['an hour ago', now - HOUR],
  ['last week', now - 168 * HOUR],
  ['yesterday', new Date(2030, 2, 9).getTime()],
  ['2029-12-31', new Date(2029, 11, 31).getTime()],
  ['2029-12-31 08:15', new Date(2029, 11, 31, 8, 15).getTime()],
  ['2029-12-31T08:15:00.250Z', Date.UTC(2029, 11, 31, 8, 15, 0, 250)],
  ['2029-12-31T08:15:00+0200', Date.UTC(2029, 11, 31, 6, 15)],
])('reads %j', (text, at) => {
  expect(parseTime(text, now)).toBe(at);
});

test('the end of a day is its last millisecond', () => {
  expect(parseTime('yesterday', now, 'end')).toBe(new Date(2030, 2, 10).getTime() - 1);
});

test.each(['2030-02-30', '2030-01-01T25:00', '1234567d', 'soon', 'v1.2'])(
  '%j is no time',
  (text) => {
    expect(parseTime(text, now)).toBeUndefined();
  },
);

test('reads a git revision, and names the argument that holds neither', async () => {
  const root = scratchProject({ 'a.py': 'x = 1\n' });
  commitAll(root);
  git(root, 'tag', '-a', 'v1', '-m', 'One');
  const reading = { now, field: 'from', checkout: { root, isGit: true } };

  expect(await readTime('v1', reading)).toEqual({
    commit: git(root, 'rev-parse', 'HEAD'),
    at: Number(git(root, 'log', '--format=%ct')) * 1000,
  });
  for (const text of ['v2', '--all', 'v1..HEAD']) {
    await expect(readTime(text, reading)).rejects.toMatchObject({
      code: 'invalid_params',
      details: { field: 'from' },
    });
  }
});
