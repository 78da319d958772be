import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findEngine } from '../../main/server/client/connect';
import { mcpClient, WAYS_IN } from '../server/mcp-clients';
import { scratchProject, writeFiles } from '../support/scratch';
import { cairn, cliHome } from './support';

const SHOP = `
  //- tax.ts
  export function rate() {
    return 0.2;
  }
  //- cart.ts
  import { rate } from './tax';
  export function total() {
    return rate();
  }
`;

const JOB_ID = /job_[0-9a-f]{8}/;
const CALLERS = { symbol: 'rate', relation: 'callers' };

test.each(WAYS_IN)(
  'a $era client over $transport finds a symbol, reads it, and sees a save at once',
  async (way) => {
    const home = cliHome();
    const cwd = scratchProject(SHOP);
    if (way.transport === 'http') await cairn(home, ['status']);
    const { text } = await mcpClient(home, { ...way, cwd });

    await text('index_directory', { path: cwd, wait: true });
    expect(await text('find_symbol', { name: 'rate' })).toContain('tax.ts');
    expect(await text('analyze_relationships', CALLERS)).toContain('total');
    expect(await text('get_source_window', { symbol: 'rate' })).toContain('return 0.2;');

    writeFiles(cwd, {
      'tax.ts':
        'export const refund = () => -rate();\nexport function rate() {\n  return 0.3;\n}\n',
    });
    expect(await text('analyze_relationships', CALLERS)).toContain('refund');
    expect(await text('find_symbol', { name: 'refund' })).toContain('tax.ts');
    expect(await text('get_source_window', { symbol: 'rate' })).toContain('return 0.3;');
  },
);

test('each agent gets its own repository, and one that is in none gets the list', async () => {
  const home = cliHome();
  const userFolder = scratchProject({ 'notes.py': 'def rate(): pass\n' }, 'me');
  const env = { HOME: userFolder, USERPROFILE: userFolder };
  const agents = [];
  for (const name of ['north', 'south']) {
    const cwd = scratchProject({ [`${name}.py`]: `def rate(): return "${name}"\n` }, name);
    await cairn(home, ['index'], { cwd, env });
    agents.push({ name, ...(await mcpClient(home, { cwd, env })) });
  }
  for (const { name, text } of [...agents, ...agents]) {
    expect(await text('get_source_window', { symbol: 'rate' })).toContain(`return "${name}"`);
  }

  const stray = await mcpClient(home, { cwd: userFolder, env });
  expect(await stray.failure('get_source_window', { symbol: 'rate' })).toMatch(/north.*south/s);
  const engine = await findEngine(home);
  expect((await engine.invoke('list_indexed_repositories', {})).total).toBe(2);
});

test('twenty agents share one engine and one index job through a thousand saves', async () => {
  const home = cliHome();
  const cwd = scratchProject(SHOP);
  writeFiles(cwd, manyModules(1000));
  await cairn(home, ['status']);
  const agents = await Promise.all(Array.from({ length: 20 }, () => mcpClient(home, { cwd })));

  const started = await Promise.all(
    agents.map(({ text }) => text('index_directory', { path: cwd })),
  );
  expect(new Set(started.map((answer) => JOB_ID.exec(answer)[0])).size).toBe(1);
  await agents[0].text('index_directory', { path: cwd, wait: true });

  for (let round = 0; round < 50; round++) {
    const saves = agents.map((_, n) => [
      `agent${n}.ts`,
      `export function work${n}_${round}() {}\n`,
    ]);
    writeFiles(cwd, Object.fromEntries(saves));
    const answers = await Promise.all(
      agents.map(({ text }, n) => text('get_source_window', { symbol: `work${n}_${round}` })),
    );
    answers.forEach((answer, n) => expect(answer).toContain(`function work${n}_${round}()`));
  }
  expect(statSync(`${home.indexDatabase}-wal`).size).toBeLessThan(64 * 1024 * 1024);
}, 180_000);

test('a second agent is served during a first index', async () => {
  const home = cliHome();
  const cwd = scratchProject(SHOP);
  writeFiles(cwd, manyModules(3000));
  const first = await mcpClient(home, { cwd });
  const [job_id] = JOB_ID.exec(await first.text('index_directory', { path: cwd }));

  const second = await mcpClient(home, { cwd, transport: 'http' });
  expect((await second.client.listTools()).tools).not.toEqual([]);
  await second.client.ping();
  expect(await second.text('check_job_status', { job_id })).toContain('running');
});

test('a query that takes too long times out, and the next one works', async () => {
  const home = cliHome({ query_timeout_ms: 1 });
  const cwd = scratchProject(hubWithCallers(5000));
  const { text, failure } = await mcpClient(home, { cwd });
  await text('index_directory', { path: cwd, wait: true });
  expect(await failure('get_impact', { symbol: 'hub' })).toMatch(/^timed_out: /);

  const engine = await findEngine(home);
  await engine.invoke('update_settings', { settings: { query_timeout_ms: 30_000 } });
  expect(await text('get_impact', { symbol: 'hub' })).toContain('visit_');
});

test('with 5,000 callers, every default answer stays small and gives the true total', async () => {
  const home = cliHome();
  const cwd = scratchProject(hubWithCallers(5000));
  const { client, call, text } = await mcpClient(home, { cwd });
  await text('index_directory', { path: cwd, wait: true });

  const values = { symbol: 'hub', name: 'hub', query: 'visit', relation: 'callers' };
  Object.assign(values, { file_path: 'hub.py', from: 'visit_1', to: 'hub' });
  const { tools } = await client.listTools();
  for (const { name, inputSchema } of tools.filter((tool) => tool.annotations.readOnlyHint)) {
    const input = Object.entries(values).filter(([field]) => field in inputSchema.properties);
    const { content } = await call(name, Object.fromEntries(input));
    expect(content[0].text.length, name).toBeLessThan(16_000);
  }
  for (const answer of [
    await text('analyze_relationships', { symbol: 'hub', relation: 'callers' }),
    await text('get_impact', { symbol: 'hub' }),
    await text('get_symbol_context', { symbol: 'hub' }),
  ]) {
    expect(answer).toMatch(/5,?000/);
    expect(answer).toMatch(/For more, pass offset|\+\d+ more/);
  }
});

function hubWithCallers(count) {
  const callers = Array.from({ length: count }, (_, n) => `def visit_${n}():\n    hub()\n`);
  return { 'hub.py': `def hub():\n    pass\n${callers.join('')}` };
}

function manyModules(count) {
  const body = Array.from({ length: 10 }, (_, n) => `def step_${n}():\n    step_0()\n`).join('');
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`lib/m${n}.py`, `# ${n}\n${body}`]),
  );
}
