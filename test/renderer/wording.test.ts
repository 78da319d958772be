import { expect, test } from 'vitest';
import { shortMoment } from '../../renderer/wording';

test('a date with no time is that day in every time zone', () => {
  const now = new Date(2030, 2, 4, 12);
  expect(shortMoment('2030-03-04', now)).toBe(
    shortMoment(new Date(2030, 2, 4).toISOString(), new Date(2030, 5, 1)),
  );
});
