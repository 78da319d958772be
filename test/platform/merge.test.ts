import { expect, test } from 'vitest';
import { mergeText } from '../../main/platform/merge';

test.each([
  ['a', 'A', 'a', 'A'],
  ['a', 'A', 'a b', 'A b'],
  ['a', 'A b', 'a b', 'A b'],
  ['a', 'a b', 'a c', 'a b c'],
  ['a b c', 'A b c', 'a b', 'A b'],
  ['a b c', 'a c', 'z a b c', 'z a c'],
  ['a b', 'A b', 'A b', 'A b'],
  ['a', 'A', 'x', undefined],
  ['a b c', 'a c', 'a B c', undefined],
  ['a b c', 'x', 'a b new c', undefined],
])('from "%s", "%s" and "%s" merge to "%s"', (...texts) => {
  const [base, edited, current, merged] = texts.map((text) => text?.replaceAll(' ', '\n'));
  expect(mergeText(base, edited, current)).toBe(merged);
});

test('the line ends are those of the current text', () => {
  expect(mergeText('a\nb\n', 'A\nb\n', 'a\r\nb\r\nc\r\n')).toBe('A\r\nb\r\nc\r\n');
});

test('a change to thousands of lines leaves the others to be merged', () => {
  const text = (line: (at: number) => string) =>
    Array.from({ length: 4000 }, (_, at) => line(at)).join('\n');
  const base = text((at) => `${at}`);
  const rewritten = text((at) => (at < 3900 ? `new ${at}` : `${at}`));
  const retouch = (whole: string) => whole.replace('\n3950\n', '\nchanged\n');
  expect(mergeText(base, rewritten, retouch(base))).toBe(retouch(rewritten));
});
