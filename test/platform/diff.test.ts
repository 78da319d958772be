import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unifiedDiff } from '../../main/platform/diff';
import { diffRows } from '../../renderer/code/diff-rows';

const lines = fc.array(fc.constantFrom('a\n', 'b\n', '\n', '-- c\n'), { maxLength: 20 });
const text = lines.map((all) => all.join(''));

test('a diff turns the one text into the other', () => {
  const property = fc.property(text, text, (before, after) => {
    expect(applyPatch(before, unifiedDiff(before, after, { path: 'a.txt' }))).toBe(after);
  });
  fc.assert(property, { seed: 1 });
});

test('a rewrite too large to compare is shown as a replacement', () => {
  const many = (word) => Array.from({ length: 900 }, (_, line) => `${word} ${line}\n`).join('');
  expect(applyPatch(many('old'), unifiedDiff(many('old'), many('new')))).toBe(many('new'));
});

test("the window shows a diff at the file's own lines, with the changed word marked", () => {
  const diff = unifiedDiff('def f():\n  return 1', 'def f():\n  return 2', { startLine: 40 });
  const rows = diffRows(diff, 'f.py').map(({ kind, oldNumber, newNumber, tokens }) => [
    kind,
    oldNumber ?? newNumber,
    tokens.filter(({ changed }) => changed).map((token) => token.text),
  ]);
  expect(rows).toEqual([
    ['same', 40, []],
    ['removed', 41, ['1']],
    ['added', 41, ['2']],
  ]);
});

test('any diff applies to the text that it starts from', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', '\n'), { maxLength: 9 })
    .map((lines) => lines.join(''));
  const property = fc.property(text, text, (before, after) => {
    expect(applyPatch(before, unifiedDiff(before, after, { context: 2 }))).toBe(after);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
