import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changeBearingOn } from '../../../main/notes/anchors/bearing';

function judged(file: string) {
  const [, ...parts] = readFileSync(join(import.meta.dirname, file), 'utf8').split(/^=== /m);
  return parts.flatMap((part) => {
    const [code, ...notes] = part.split(/^note: /m);
    const [name, ...source] = code.split('\n');
    const before = source.join('\n');
    return notes.flatMap((section) => {
      const [note, ...edits] = section.split('\n').filter(Boolean);
      return edits.map((edit) => {
        const [old, now = ''] = edit
          .slice(2)
          .replaceAll('⏎', '\n')
          .split(/ =>(?: |$)/);
        expect(before).toContain(old);
        const after = before.replace(old, () => now);
        const change = changeBearingOn(note, { name, isFile: name.includes('.'), before, after });
        return { name: `${note} ${edit}`, bears: edit[0] === '!', isFlagged: change !== undefined };
      });
    });
  });
}

test.each([
  ['edits.txt', 0, 3],
  ['edits-harder.txt', 3, 3],
])('%s: at most %d missed, and %d flagged in vain', (file, missed, vain) => {
  const edits = judged(file);
  const wrong = (bears) =>
    edits
      .filter((each) => each.bears === bears && each.isFlagged !== bears)
      .map(({ name }) => name);
  expect.soft(wrong(true).length, wrong(true).join('\n')).toBeLessThanOrEqual(missed);
  expect.soft(wrong(false).length, wrong(false).join('\n')).toBeLessThanOrEqual(vain);
});

test('the change that is told is the one that the note speaks of', () => {
  const before = 'def rate(x):\n    x = clamp(x)\n    check()\n    return x * VAT\n';
  const told = (after) =>
    changeBearingOn('`rate` applies VAT.', { name: 'rate', isFile: false, before, after });
  expect(told(before.replace('clamp', 'abs').replace('VAT', 'GST'))).toBe(
    '`return x * VAT` is now `return x * GST`',
  );
  expect(told(before.replace('    x = clamp(x)\n', ''))).toBe('removed `x = clamp(x)`');
});
