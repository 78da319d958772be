import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { commitAll, writeFiles } from '../../support/scratch';

const files = {
  'calm.py': 'def calm(a):\n  for x in a:\n    if x and a: return 1 if x else 2\n',
  'busy.ts': 'function busy(a) { if (a) return a ? 1 : 2; }\nfunction plain() {}\n',
};

test('without commits, functions are ranked by complexity', async () => {
  const { call } = await indexedProject(files);
  expect(await call('find_hotspots')).toMatchObject({
    results: [
      { name: 'calm', complexity: 5, churn: 0 },
      { name: 'busy', complexity: 3, churn: 0 },
    ],
    note: expect.stringContaining('no commits'),
  });
});

test('a simpler function that changes often comes first', async () => {
  const { call, root } = await indexedProject(files);
  for (const version of [1, 2, 3]) {
    writeFiles(root, { 'busy.ts': files['busy.ts'].replace('2', `${version}0`) });
    commitAll(root);
  }
  writeFiles(root, { 'calm.py': `${files['calm.py']}\ndef neighbour(): ...\n` });
  commitAll(root);
  const { results } = await call('find_hotspots');
  expect(results).toMatchObject([
    { name: 'busy', churn: 3, score: 9 },
    { name: 'calm', churn: 1, score: 5 },
  ]);
});
