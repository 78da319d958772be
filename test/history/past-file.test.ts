import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { committedProject, fold, following } from './support';

const cart = (total: number, more = '') =>
  `class Cart:\n    def total(self):\n        return ${total}\n${more}`;

test('a whole file as of a save has the code of that save', async () => {
  const texts = [
    `import os\n\n\n${fold(1)}\n\n${cart(1)}`,
    `import os\nimport re\n\n\n${fold(2)}\n\n${cart(2, '\n    def clear(self):\n        pass\n')}`,
    `import re\n\n\ndef first():\n    pass\n\n\n${fold(2).replace('fold', 'total')}`,
    `import sys\n\n\n${fold(3)}\n\n${cart(4)}\n\ndef last():\n    pass\n`,
  ];
  const project = await following(
    committedProject({ 'a.py': fold(0), 'package.json': '{"name": "shop"}' }),
  );
  await project.replay();
  const episodes: number[] = [];
  for (const text of texts) {
    await project.save(text);
    episodes.push(project.history.cursor('project'));
  }
  const at = (as_of: unknown, file_path = 'a.py') =>
    project.call('get_source_window', { file_path, as_of });
  const code = (text: string) => text.split('\n').filter(Boolean);
  const expectEach = async (linesOf: typeof code) => {
    for (const [index, text] of texts.entries()) {
      expect(linesOf((await at(episodes[index])).source)).toEqual(linesOf(text));
    }
  };
  await expectEach(code);
  expect((await at(episodes[3])).source).toBe(texts[3].trimEnd());
  expect((await at(episodes[0])).as_of).toContain('rebuilt');

  expect((await at(episodes[0], 'package.json')).source).toContain('shop');

  await project.save(fold(7), 'new.py');
  await expect(at(episodes[3], 'new.py')).rejects.toMatchObject({ code: 'not_found' });
  const withNew = project.history.cursor('project');
  for (const path of ['a.py', 'new.py']) rmSync(join(project.root, path));
  await project.caughtUp();
  expect(code((await at(withNew, 'new.py')).source)).toEqual(code(fold(7)));
  await expectEach((text) => code(text).sort());
  await expect(at(project.history.cursor('project'))).rejects.toMatchObject({ code: 'not_found' });
});

test('a rebuilt file has the comments of its versions, and deleted code in its place', async () => {
  const define = (name: string, value = 0) =>
    `# Gives ${value}.\ndef ${name}():\n    return ${value}\n`;
  const project = await following(committedProject({ 'a.py': define('one') }));
  const then = [define('one', 1), define('two', 2), define('three', 3)].join('\n\n');
  await project.save(then);
  const as_of = project.history.cursor('project');
  await project.save(
    ['# A\n# new\n# long\n# heading\n', define('one', 4), define('three', 3)].join('\n\n'),
  );
  const { source } = await project.call('get_source_window', { file_path: 'a.py', as_of });
  expect(source).toContain(then.trimEnd());
});

test('a field has the history of the symbol around it, and a past of its own', async () => {
  const cart = (limit: number) => `class Cart:\n    limit = ${limit}\n    tax = 0\n`;
  const project = await following(committedProject({ 'a.py': cart(1) }));
  await project.save(cart(2));
  const as_of = project.history.cursor('project');
  await project.save(cart(3));
  const timeline = await project.call('get_timeline', { symbol: 'Cart.limit' });
  expect(timeline.symbol.id).toBe('a.py:Cart');
  const { results } = await project.call('find_symbol', { name: 'Cart.limit', as_of });
  expect(results.map(({ signature }) => signature)).toEqual(['limit = 2']);
});
