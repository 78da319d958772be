import { expect, test } from 'vitest';
import { committedProject, fold, following } from './support';

test('the saves and commits of a text file are told by its keys', async () => {
  const root = committedProject({ 'a.py': fold(0), 'app.yml': 'fold: 1\nsize: 1\n' });
  const project = await following(root);
  await project.replay();
  const cursor = project.history.cursor('project');
  await project.save('fold: 1\nsize: 2\n', 'app.yml');
  await project.save('TOKEN=1\n', '.env');
  await project.commit();

  expect(project.told(cursor)).toEqual([
    'working_tree: changed app.yml:size',
    'commit: changed app.yml:size',
  ]);
  expect((await project.replay({ symbol: 'app.yml:size' })).at(-1).diff).toContain('+size: 2');
  const then = { as_of: 'HEAD~1' };
  const { source } = await project.call('get_source_window', { file_path: 'app.yml', ...then });
  expect(source).toContain('size: 1');
  expect((await project.call('find_symbol', { name: 'fold', ...then })).total).toBe(1);
});

test('a committed file that history had not followed is not taken for a new one', async () => {
  const root = committedProject({ 'a.py': fold(0), 'README.md': '# Shop\n' });
  const first = await following(root);
  await first.replay();
  const cursor = first.history.cursor('project');
  first.platform.userDb.exec("DELETE FROM history_files WHERE path = 'README.md'");
  await first.close();

  const second = await following(root, { home: first.home });
  expect(second.told(cursor)).toEqual([]);
  await second.save('# Shop\nOpen.\n', 'README.md');
  expect(second.told(cursor)).toEqual(['working_tree: changed README.md:Shop']);
});
