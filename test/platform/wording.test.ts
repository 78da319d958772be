import { expect, test } from 'vitest';
import { clipped, counted, likelyMeant } from '../../main/platform/wording';

test('counts in words', () => {
  expect([counted(1, 'file'), counted(1200, 'class', 'classes')]).toEqual([
    '1 file',
    '1,200 classes',
  ]);
});

test('clips between characters, never inside one', () => {
  expect([clipped('abc', 3), clipped('abcd', 3), clipped('a😀😀', 3)]).toEqual([
    'abc',
    'ab…',
    'a…',
  ]);
});

test('suggests only a word that is close', () => {
  expect(likelyMeant('Limt', ['offset', 'limit'])).toBe('limit');
  expect(likelyMeant('colour', ['offset', 'limit'])).toBeUndefined();
});
