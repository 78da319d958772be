import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { indexedProject, testEngine } from '../support/engine';
import { fakeClock } from '../support/fake-clock';
import { scratchProject } from '../support/scratch';

test('an editor link keeps an awkward file name whole', async () => {
  const { call, root } = await indexedProject({ 'a #1?.py': 'x = 1\n' });
  const { url } = await call('get_editor_link', { file_path: 'a #1?.py', line: 7 });
  expect(url).toBe(`vscode://file${root}/a%20%231%3F.py:7`);
});

test('an editor link never leads outside the repository', async () => {
  const { call, root } = await indexedProject({ 'a.py': 'x = 1\n' });
  const outside = join(scratchProject({ 'b.py': '' }), 'b.py');
  symlinkSync(outside, join(root, 'link.py'));
  for (const file_path of [outside, 'link.py', '..']) {
    await expect(call('get_editor_link', { file_path })).rejects.toMatchObject({
      code: 'forbidden',
    });
  }
});

test.each(['file://{path}', '{path}', ' JavaScript:1'])('%s is not an editor', async (address) => {
  const { call } = await indexedProject({ 'a.py': 'x = 1\n' });
  await call('update_settings', { settings: { editor_url: address } });
  await expect(call('get_editor_link', { file_path: 'a.py' })).rejects.toThrow('editor_url');
});

test('only a call over MCP counts as an agent connecting', async () => {
  const { call, registry, home } = await testEngine();
  await registry.call('get_status', {}, { transport: 'window' });
  expect(await call('get_agent_setup')).toMatchObject({
    first_call: null,
    bridge: { env: { CAIRN_HOME: home.root } },
  });
  await registry.call('get_status', {}, { transport: 'mcp' });
  expect((await call('get_agent_setup')).first_call.operation).toBe('get_status');
});

test('the most used symbols are counted by other files, and tests do not count', async () => {
  const { call } = await indexedProject(`
    //- lib.py
    def wide(): pass
    def deep(): pass
    def local(): local()
    //- one.py
    from lib import wide, deep
    wide(); deep(); deep(); deep()
    //- two.py
    from lib import wide
    wide()
    //- test_lib.py
    from lib import deep, local
    deep(); local()
  `);
  const { results } = await call('list_most_used_symbols');
  expect(results.map(({ name, files }) => `${name} ${files}`)).toEqual(['wide 2', 'deep 1']);
});

test('the latest episodes name a few of the symbols that each changed', async () => {
  const source = (value: number) =>
    [...'abcdef'].map((name) => `def ${name}():\n    return ${value}\n`).join('\n');
  const { call, root } = await indexedProject({ 'a.py': source(1) });
  const { repo_id } = await call('get_changes_since', { since: '1d ago' });
  writeFileSync(join(root, 'a.py'), source(2));
  await call('get_changes_since', { since: '1d ago' });

  const { results } = await call('list_latest_episodes', { repo_ids: [repo_id, 'removed'] });
  expect(results).toMatchObject([{ kind: 'working_tree', symbols_total: 6, files_total: 1 }]);
  expect(results[0].symbols.map(({ name }) => name)).toEqual([...'abcd']);
});

test('an agent that falls silent in the middle of a turn is no longer at work', async () => {
  const clock = fakeClock();
  const { call } = await testEngine({ clock });
  const root = scratchProject({ 'a.py': 'x = 1\n' });
  await call('index_directory', { path: root, wait: true });
  const prompt = { event: 'prompt', agent: 'claude', session_id: 'one', prompt: 'Tidy up' };
  await call('run_hook', { ...prompt, repo_id: root });
  const listed = async () => (await call('list_session_activity')).results;

  await expect.poll(listed).toMatchObject([{ is_working: true }]);
  clock.jump(16 * 60_000);
  expect(await listed()).toMatchObject([{ is_working: false }]);
});
