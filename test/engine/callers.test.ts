import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestOf } from '../../main/agents/hooks/tool-calls';
import { mcpClient } from '../server/mcp-clients';
import { testServer } from '../server/support';
import { commitAll, git, scratchFolder, scratchProject, writeFiles } from '../support/scratch';

const TAX = { 'tax.py': 'def rate():\n    return 0.2\n' };

async function shopWithEngine({ isIndexed = true } = {}) {
  const { engine } = await testServer();
  const root = scratchProject(TAX, 'shop');
  commitAll(root);
  if (isIndexed) await engine.call('index_directory', { path: root, wait: true });
  async function hook(event: string, { cwd = root, ...input } = {}) {
    const all = { event, agent: 'gemini', session_id: 'one', ...input };
    return (await engine.registry.call('run_hook', all, { transport: 'http', cwd })).result.text;
  }
  /** Who the engine takes each call on one connection to be from. */
  function connection(client = 'gemini-cli-mcp-client', environment = {}) {
    const identify = engine.mcpCallers(root, environment);
    return (input = {}, meta = {}) => identify({ client, tool: 'recall', input, meta });
  }
  const announce = (sender, input = {}, id = undefined) =>
    hook('before-call', { ...sender, call: { tool: 'recall', digest: digestOf(input), id } });
  const indexed = async () => (await engine.call('list_indexed_repositories')).total;
  return { ...engine, root, hook, connection, announce, indexed };
}

test('calls that cross each go to the context and the folder that announced them', async () => {
  const shop = await shopWithEngine();
  const [call, cwd] = [shop.connection(), scratchFolder()];
  await shop.announce({}, { query: 'a', limit: 1 });
  await shop.announce({ subagent_id: 'helper', cwd }, { query: 'b' });
  const parent = { sessionId: 'one', agentId: 'gemini-one', cwd: shop.root };
  expect(await call({ limit: 1, query: 'a' })).toEqual(parent);
  expect(await call({ query: 'b' })).toEqual({
    ...parent,
    cwd,
    subagentId: 'helper',
    parentAgentId: 'gemini-one',
  });
  expect(await call({ query: 'unannounced' })).toEqual(parent);
});

test("a call is never put down to a session that is not its connection's", async () => {
  const shop = await shopWithEngine();
  await shop.announce({ session_id: 'elsewhere', cwd: scratchFolder() });
  await shop.announce({ session_id: 'other-kind', agent: 'claude' }, {}, 'use-1');
  expect(await shop.connection()()).toEqual({});
  expect(await shop.connection('gemini-cli-mcp-client', { claude: 'other-kind' })()).toEqual({});
  const byId = await shop.connection('claude-code')({}, { 'claudecode/toolUseId': 'use-1' });
  expect(byId.sessionId).toBe('other-kind');

  await shop.hook('start', { agent: 'cursor', session_id: 'first' });
  const inCursor = shop.connection('cursor-vscode');
  expect((await inCursor()).sessionId).toBe('first');
  await shop.hook('start', { agent: 'cursor', session_id: 'second' });
  expect(await inCursor()).toEqual({});
  await shop.hook('end', { agent: 'cursor', session_id: 'first' });
  expect((await inCursor()).sessionId).toBe('second');
});

test("through the bridge, a session's calls need no ids and follow it into a worktree", async () => {
  const shop = await shopWithEngine();
  const worktree = join(scratchFolder(), 'levy');
  git(shop.root, 'worktree', 'add', '--quiet', worktree);
  writeFiles(worktree, { 'levy.py': 'def levy():\n    pass\n' });
  await shop.hook('prompt', { agent: 'claude', cwd: worktree });

  const env = { CLAUDE_CODE_SESSION_ID: 'one' };
  const { text } = await mcpClient(shop.home, { cwd: shop.root, env, era: 'current' });
  expect(await text('find_symbol', { name: 'levy' })).toContain('levy.py');
  expect(await text('fleet_lock', { resource: 'tax.py' })).toContain('claude-one holds');
  await text('fleet_update', { agent_id: 'ada', status: 'active' });
  await text('fleet_briefing', { agent_id: 'claude-one' });
  expect(await text('fleet_lock', { resource: 'levy.py' })).toContain('ada holds');
});

test("a subagent is told things afresh, but gets none of its parent's notices", async () => {
  const shop = await shopWithEngine();
  await shop.call('remember', { text: 'The `rate` is fixed by law.' });
  const claim = { agent_id: 'gemini-one', touched: ['rate'], intent: 'cleanup/dead_code' };
  await shop.call('fleet_publish_intent', claim);
  shop.platform.notices.post({ agentId: 'gemini-one', kind: 'directive', text: 'Stop.' });

  const edits = [{ path: 'tax.py', passages: [] }];
  for (const subagent_id of [undefined, 'helper']) {
    const said = await shop.hook('before-edit', { edits, subagent_id });
    expect(said).toContain('fixed by law');
    expect(said).not.toContain('another agent');
    expect(await shop.hook('before-edit', { edits, subagent_id })).toBe('');
  }
  expect(await shop.hook('after-shell', { subagent_id: 'helper' })).toBe('');
  expect(await shop.hook('after-shell')).toContain('Notice: Stop.');
});

test('a session indexes its repository, but not once the user has removed it', async () => {
  const shop = await shopWithEngine({ isIndexed: false });
  expect(await shop.hook('start', { cwd: scratchProject(TAX) })).toContain('is not indexed');
  expect(await shop.hook('start')).toContain('Repository shop is');
  for (const forget of [false, true]) {
    await shop.call('index_directory', { path: shop.root, wait: true });
    await shop.call('remove_repository', { repo_id: 'shop', forget });
    expect(await shop.hook('start')).toContain('is not indexed');
  }
  expect(await shop.indexed()).toBe(0);
});

test('a repository is indexed unasked only within the settings, also with no hooks', async () => {
  const shop = await shopWithEngine({ isIndexed: false });
  writeFiles(shop.root, { 'more.py': '' });
  const fromCodex = () =>
    shop.connection('codex-mcp-client')({}, { 'x-codex-turn-metadata': { session_id: 'two' } });
  for (const [auto_index, auto_index_max_files, total] of [
    [false, 2, 0],
    [true, 1, 0],
    [true, 2, 1],
  ]) {
    await shop.call('update_settings', { settings: { auto_index, auto_index_max_files } });
    expect(await fromCodex()).toMatchObject({ agentId: 'codex-two' });
    expect(await shop.indexed()).toBe(total);
  }
});
