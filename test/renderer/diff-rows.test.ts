import { expect, test } from 'vitest';
import { diffRows } from '../../renderer/code/diff-rows';

test('a hunk loses the indent that its lines share, and a change of indent still shows', () => {
  const diff = ['@@ -7,3 +7,3 @@', ' \t\tif ready {', ' ', '-\t\tgo()', '+\t\t\tgo()'].join('\n');
  const rows = diffRows(diff, 'a.go').map(({ indent, tokens }) => {
    return [indent, tokens.map(({ text }) => text).join('')];
  });
  expect(rows).toEqual([
    [0, 'if ready {'],
    [0, ''],
    [0, 'go()'],
    [4, '    go()'],
  ]);
});
