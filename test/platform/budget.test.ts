import { expect, test } from 'vitest';
import { fairCounts } from '../../main/platform/budget';

test('lists take turns, so a long one leaves room for the next', () => {
  expect(fairCounts([[2, 2, 2, 2], [2, 2], []], 10)).toEqual([3, 2, 0]);
});

test('a list ends at its first item that does not fit, and the others go on', () => {
  expect(
    fairCounts(
      [
        [1, 50, 1],
        [1, 1, 1],
      ],
      10,
    ),
  ).toEqual([1, 3]);
});
