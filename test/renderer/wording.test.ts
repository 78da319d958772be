import { expect, test } from 'vitest';
import { forPeople } from '../../renderer/engine/for-people';
import { shortMoment } from '../../renderer/wording';

test.each([
  ['Call index_directory to go on.', 'Add or re-index its folder on Home to go on.'],
  ['It may have expired. get_episode_replay gives the ids of episodes.', 'It may have expired.'],
  ['Give "symbol" or "file_path".', ''],
])('advice for an agent is reworded or dropped: %s', (advice, shown) => {
  expect(forPeople(advice)).toBe(shown);
});

test.each([
  'Put /work/get_data back.',
  'Close list_users.py, and try again.',
  'Run `cairn call get_status`.',
])('advice that a person can follow stays: %s', (advice) => {
  expect(forPeople(advice)).toBe(advice);
});

test('a date with no time is that day in every time zone', () => {
  const now = new Date(2030, 2, 4, 12);
  expect(shortMoment('2030-03-04', now)).toBe(
    shortMoment(new Date(2030, 2, 4).toISOString(), new Date(2030, 5, 1)),
  );
});
