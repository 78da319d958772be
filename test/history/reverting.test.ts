import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reverted } from '../../main/history/undo/reverting';

/** Letters stand for lines. */
const file = (letters?: string) =>
  letters === undefined ? undefined : Buffer.from(letters.replace(/./g, '$&\n'));

test.each([
  ['an edit beside it', 'abc', 'aBc', 'aBC', 'abC'],
  ['a line added after its own', 'a', 'ab', 'abc', 'ac'],
  ['the same undo, made by hand', 'abcde', 'aBcDe', 'abcDex', 'abcdex'],
  ['an edit of its line', 'abc', 'aBc', 'xaZc', [3]],
  ['a line added among its own', 'ad', 'abcd', 'abxcd', [3]],
  ['a line where it had deleted one', 'abc', 'ac', 'axc', [2]],
  ['an edit of a file that it made', undefined, 'a', 'ab', [2]],
  ['a new file where it had deleted one', 'a', undefined, 'b', [1]],
  ['the deletion of its file', 'a', 'b', undefined, [undefined]],
])('a change is taken back after %s', (_, before, after, now, expected) => {
  const outcome = reverted(file(now), [{ before: file(before), after: file(after) }]);
  const lines = outcome.conflicts?.map(({ start_line }) => start_line);
  expect(lines ?? outcome.bytes).toEqual(Array.isArray(expected) ? expected : file(expected));
});

test('what others added far away stays, and every other byte returns', () => {
  const bytes = fc
    .array(fc.constantFrom(10, 13, 97, 98, 0xe9, 0xc3))
    .map((each) => Buffer.from([...each, 10]));
  const around = (top: string, middle: Buffer) =>
    Buffer.concat([Buffer.from(`${top}\r\nfixed\n`), middle]);
  fc.assert(
    fc.property(bytes, bytes, (before, after) => {
      const change = { before: around('old', before), after: around('old', after) };
      expect(reverted(around('new', after), [change])).toEqual({ bytes: around('new', before) });
    }),
  );
});
