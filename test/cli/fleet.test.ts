import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isHomeLocked } from '../../main/platform/home-lock';
import { ensureEngine } from '../../main/server/client/connect';
import { readServerInfo } from '../../main/server/server-info';
import { PAY } from '../fleet/tasks/support';
import { mcpClient } from '../server/mcp-clients';
import { testServer } from '../server/support';
import { commitAll, git, scratchFolder, scratchProject } from '../support/scratch';
import { cairn, cliHome } from './support';

async function servedProject() {
  const { engine } = await testServer();
  const root = scratchProject(PAY);
  await engine.call('index_directory', { path: root, wait: true });
  return { ...engine, root };
}

test('of 20 agents that ask at once, one gets the lock and one the task', async () => {
  const { home, call } = await servedProject();
  await call('fleet_add_task', { title: 'Round tax' });
  const connecting = Array.from({ length: 20 }, () => mcpClient(home, { transport: 'http' }));
  const clients = await Promise.all(connecting);
  const requests = { fleet_lock: { resource: 'pay/tax.ts' }, fleet_claim: { task_id: 'T1' } };
  for (const [name, input] of Object.entries(requests)) {
    const answers = await Promise.all(
      clients.map((client, number) => client.call(name, { ...input, agent_id: `a${number}` })),
    );
    const holder = `held by a${answers.findIndex(({ isError }) => !isError)}.`;
    expect(answers.filter(({ content }) => content[0].text.includes(holder))).toHaveLength(19);
  }
});

test('state outlasts a kill, and a notice finds an agent that stopped naming itself', async () => {
  const home = cliHome();
  const root = scratchProject(PAY);
  commitAll(root);
  const worktree = join(scratchFolder(), 'other');
  git(root, 'worktree', 'add', '--quiet', worktree);
  await cairn(home, ['index', root]);
  const ada = await mcpClient(home, { cwd: root, era: 'current' });
  const bo = await mcpClient(home, { transport: 'http', cwd: worktree });

  await ada.text('fleet_lock', { agent_id: 'ada', resource: 'pay/tax.ts' });
  const sameFile = { agent_id: 'bo', resource: join(worktree, 'pay/tax.ts') };
  expect(await bo.failure('fleet_lock', sameFile)).toContain('held by ada');
  await bo.text('fleet_decide', { agent_id: 'bo', text: 'Up or down?' });
  await bo.text('fleet_add_task', { title: 'Review the rounding', for: 'ada' });
  const stateNow = async () => {
    const { agents, ...rest } = await (await ensureEngine(home)).invoke('fleet_export', {});
    return { ...rest, agents: agents.map(({ agent_id }) => agent_id) };
  };
  const before = await stateNow();

  process.kill(readServerInfo(home).pid, 'SIGKILL');
  await expect.poll(() => isHomeLocked(home)).toBe(false);
  const search = () => ada.text('find_code', { query: 'taxRate' });
  // A call that crosses the engine's last moment fails, and is not sent again.
  expect(await search().catch(search)).toContain('T1 is in your queue: Review the rounding');
  expect(await stateNow()).toEqual(before);
});

test('each command reaches its operation, with its flags', async () => {
  const { home, root, call } = await servedProject();
  const run = (line) => cairn(home, ['fleet', ...line.split(' ')], { cwd: join(root, 'pay') });
  const all = async (...lines) => {
    const ended = await Promise.all(lines.map(run));
    expect(ended.filter(({ code }) => code !== 0)).toEqual([]);
    return ended.map(({ stdout }) => stdout);
  };
  await all('add Round tax --id tax --for ada', 'lock bo tax.ts', 'alert bo Build is red');
  await all('claim ada tax', 'decide bo Up?', 'detect --auto-wake');
  await all('update ada --status blocked --task tax --progress 0.5 --blocked-on review');
  const [status, briefing] = await all('status', 'briefing bo --brief', 'export state.json');
  for (const text of [status, briefing]) {
    expect(text).toMatch(/ada: blocked on tax 50% waits for: review[^]*pay\/tax.ts: bo/);
  }

  await all('complete ada tax', 'unlock pay/tax.ts');
  expect((await call('fleet_export')).locks).toEqual([]);
  const saved = readFileSync(join(root, 'pay/state.json'), 'utf8');
  writeFileSync(join(root, 'pay/cut.json'), saved.slice(0, 200));
  writeFileSync(join(root, 'pay/state.json'), `\ufeff${saved.replaceAll('\n', '\r\n')}`);
  const [cut] = await Promise.all([run('import cut.json'), all('import state.json')]);
  expect(cut).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing has changed') });
  expect((await call('fleet_export')).locks).toEqual(JSON.parse(saved).locks);
});
