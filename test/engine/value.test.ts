import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENTS } from '../../main/agents/lite';
import { probeServer } from '../../main/agents/probe';
import { systemClock } from '../../main/platform/clock';
import { cairn, CLI } from '../cli/support';
import { mcpClient } from '../server/mcp-clients';
import { testServer } from '../server/support';
import { indexedProject, testEngine } from '../support/engine';
import { scratchProject, writeFiles } from '../support/scratch';

const taxWith = (rate: string, head = 'rate()') =>
  `def ${head}:\n    return ${rate}\n${'# A long note.\n'.repeat(400)}`;
const FILES = {
  'tax.py': taxWith('0.2'),
  'cart.py': 'from tax import rate\n\ndef total(net):\n    return net * rate()\n',
};

test('a call is set against a grep and a bounded read, however long the file', async () => {
  const engine = await indexedProject(FILES);
  const ask = async (name, input, transport = 'mcp') =>
    (await engine.registry.call(name, input, { transport, readsText: true })).toText();
  const answers = [
    await ask('find_symbol', { name: 'rate', agent_id: 'a' }),
    await ask('get_source_window', { symbol: 'rate', agent_id: 'a' }),
    await ask('find_symbol', { name: 'nothing_like_it' }, 'http'),
  ];
  await expect(ask('get_impact', { symbol: 'absent', agent_id: 'b' })).rejects.toThrow();
  await expect(ask('get_impact', { agent_id: 'b' })).rejects.toThrow();
  await ask('find_symbol', { name: 'rate' }, 'window');
  await engine.close();

  const restarted = await testEngine({ home: engine.home });
  const report = await restarted.call('get_value_report');
  const byTool = Object.fromEntries(report.by_tool.map(({ name, ...usage }) => [name, usage]));
  expect(byTool).toMatchObject({
    find_symbol: { calls: 2, facts: 1, baseline_characters: 'tax.py'.length + 80 },
    get_source_window: { baseline_characters: 4000, answer_characters: answers[1].length },
    get_impact: { calls: 2, baseline_characters: 0 },
  });
  const cost = answers.join('').length + byTool.get_impact.answer_characters;
  expect(cost).toBeGreaterThan(answers.join('').length);
  expect(report).toMatchObject({
    calls: 5,
    files_referred: 1,
    cost_characters: cost,
    estimated_tokens_avoided: Math.round((4086 - cost) / 4),
    estimate: true,
  });
  expect(report.by_agent.map(({ name }) => name)).toEqual(['a', 'b', '']);

  await restarted.call('remove_repository', { repo_id: engine.root, forget: true });
  expect(await restarted.call('get_value_report')).toMatchObject({ calls: 0, files_referred: 0 });
});

test('hooks only cost context, and each thing that they tell counts once', async () => {
  const { call, text, registry, root } = await indexedProject(FILES);
  let said = '';
  const hook = async (event: string, input = {}) => {
    const edits = [{ path: join(root, 'tax.py'), passages: ['def rate('] }];
    const all = { event, agent: 'claude', session_id: 'one', edits, ...input };
    said += (await registry.call('run_hook', all, { transport: 'http', cwd: root })).result.text;
  };
  const save = (source: string, session_id = 'one') => {
    writeFiles(root, { 'tax.py': source });
    return hook('after-edit', { session_id });
  };
  await save(taxWith('0.3'), 'earlier');
  await save(taxWith('0.2'), 'earlier');
  await call('annotate_episode', { symbol: 'rate', reason: 'Too high for books.' });
  await call('remember', { text: 'The `rate` is set by law.' });
  await call('remember', { text: 'Invoices are exported nightly to the ledger.' });

  await hook('start');
  await hook('prompt', { prompt: 'When are invoices exported?' });
  await hook('before-edit');
  await save(taxWith('0.3'));
  await save(taxWith('0.3', 'rate(land)'));
  await hook('prompt', { prompt: 'Thanks.' });
  const report = await call('get_value_report');
  expect(report).toMatchObject({
    breaks_caught: 1,
    repeats_averted: 1,
    notes_delivered: 2,
    calls: 0,
    hook_characters: said.length,
    baseline_characters: 0,
  });
  expect(report.standing_characters).toBeGreaterThan(1000);
  expect(report.estimated_tokens_avoided).toBeLessThan(-said.length / 4);
  expect(await text('get_value_report')).toMatch(/^In 30 days: 1 break caught.*estimate: -/s);
});

test("the tool list and an agent's commands count; the doctor and a person's do not", async () => {
  const { engine } = await testServer();
  const cwd = scratchProject({ 'tax.py': 'def rate(): ...' });
  await engine.call('index_directory', { path: cwd, wait: true });
  const bridge = { command: process.execPath, args: [CLI, 'mcp'] };
  const env = { CAIRN_HOME: engine.home.root };
  expect(await probeServer({ ...bridge, env }, systemClock)).toBeUndefined();
  const find = (env) => cairn(engine.home, ['find', 'rate'], { cwd, env });
  const unset = Object.fromEntries(AGENTS.map(({ shellVariable }) => [shellVariable, '']));
  expect((await find(unset)).stdout).toContain('tax.py');
  expect(await engine.call('get_value_report')).toMatchObject({ calls: 0, cost_characters: 0 });

  const { stdout } = await find({ CLAUDECODE: '1' });
  const { client, text } = await mcpClient(engine.home, { transport: 'http', tools: 'core' });
  const { tools } = await client.listTools();
  const others = await text('more_tools');
  expect(await engine.call('get_value_report')).toMatchObject({
    calls: 2,
    answer_characters: stdout.trimEnd().length + others.length,
    standing_characters: JSON.stringify(tools).length + client.getInstructions().length,
  });
});
