import { describe, expect, test } from 'vitest';
import { scratchProject } from '../support/scratch';
import { mcpClient, WAYS_IN } from './mcp-clients';
import { sampleOperations } from './sample-operations';
import { testServer } from './support';

async function sampleAgent(options) {
  const { operations, stalls } = sampleOperations();
  const { engine } = await testServer({ operations });
  return { ...(await mcpClient(engine.home, options)), stalls };
}

describe.each(WAYS_IN)('a $era client over $transport', (way) => {
  test('lists the tools, calls them leniently, and gets errors that it can act on', async () => {
    const cwd = scratchProject({}, 'größe 100%');
    const { client, call, text, failure } = await sampleAgent({ ...way, cwd });

    expect(client.getInstructions()).toContain('find_code');
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name).join()).toBe('echo,whoami,stall,flood,choose,crash');

    const typed = { symbol: 'a\u2028値', limit: 7, tags: ['red'], exact: true };
    const loose = { symbol_name: typed.symbol, last_n: '7', tags: '["red"]', exact: 'true' };
    const answer = await call('echo', loose);
    expect(answer.content).toEqual([{ type: 'text', text: JSON.stringify(typed) }]);
    expect(answer.structuredContent).toBeUndefined();
    // An older client names itself only in its handshake, and HTTP keeps no session.
    const name = way.transport === 'stdio' || way.era === 'current' ? 'test' : undefined;
    expect(JSON.parse(await text('whoami'))).toEqual({ transport: 'mcp', cwd, client: name });

    expect(await failure('echo', { direction: 'sideways' })).toMatch(
      /^invalid_params: .*"direction" must be one of upstream, downstream/,
    );
    expect(await failure('echo', { limt: 1 })).toContain('Did you mean "limit"?');
    expect(await failure('ecko')).toContain('Did you mean echo?');
    expect(await failure('for_the_window')).toMatch(/^unknown_operation/);
    expect(await failure('crash')).toMatch(/^internal: /);
    expect((await failure('choose')).split('\n')).toEqual([
      'ambiguous: Two symbols are named save.',
      'Pass an id.',
      'Candidates:',
      '  a.py:save (function, line 3)',
      'Suggestions:',
      '  sane',
    ]);
  });

  test('hears of progress while a call runs', async () => {
    const { client } = await sampleAgent(way);
    const [controller, heard] = [new AbortController(), []];
    const onprogress = ({ progress }) => heard.push(progress) === 2 && controller.abort();
    const options = [
      ...(way.era === 'old SDK' ? [undefined] : []),
      { signal: controller.signal, onprogress },
    ];
    await expect(client.callTool({ name: 'stall', arguments: {} }, ...options)).rejects.toThrow();
    expect(heard).toEqual([0.5, 1]);
  });

  test('is answered while a call stalls, and cancels that call', async () => {
    const { client, text, stalls } = await sampleAgent(way);
    const controller = new AbortController();
    const request = { name: 'stall', arguments: {} };
    const options = { signal: controller.signal };
    const stalled =
      way.era === 'old SDK'
        ? client.callTool(request, undefined, options)
        : client.callTool(request, options);
    await expect.poll(() => stalls.begun).toBe(1);

    const limits = Array.from({ length: 20 }, (_, index) => index + 1);
    const answers = await Promise.all(limits.map((limit) => text('echo', { limit })));
    expect(answers.map((answer) => JSON.parse(answer).limit)).toEqual(limits);

    controller.abort();
    await expect(stalled).rejects.toThrow();
    // Without sessions, an older HTTP client's notice cannot be matched to its call: leaving can.
    if (way.transport === 'http' && way.era !== 'current') await client.close();
    await expect.poll(() => stalls.cancelled).toBe(1);
  });
});

test('annotations follow the effect of each operation', async () => {
  const { tools } = await (await sampleAgent({ transport: 'http' })).client.listTools();
  const hintsOf = (name) => tools.find((tool) => tool.name === name).annotations;
  expect([hintsOf('echo'), hintsOf('choose')]).toEqual([
    { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
  ]);
});

test.each(['http', 'stdio'])(
  'more_tools describes and calls the rest, over %s',
  async (transport) => {
    const { client, text, failure } = await sampleAgent({ transport, tools: 'core' });
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['echo', 'more_tools', 'destructive_tools']);

    const listed = await text('more_tools');
    expect(listed).toContain('flood(): try flood');
    expect(listed).not.toMatch(/echo|for_the_window/);
    expect(await text('more_tools', { tool: 'flood' })).toContain('"limit":{"type":"integer"}');
    expect(await text('more_tools', { tool: 'flood', arguments: '{"limit": "1"}' })).toBe(
      'caller_0 a.py',
    );
    expect(await text('more_tools', { tool: 'echo', arguments: {}, repo_id: 'shop' })).toBe(
      '{"repo_id":"shop"}',
    );
    expect(await text('more_tools', { tool: 'flood', limit: 1 })).toBe('caller_0 a.py');
    expect(await failure('more_tools', { arguments: {} })).toContain('"tool" is missing');
    for (const tool of ['for_the_window', 'more_tools']) {
      expect(await failure('more_tools', { tool, arguments: {} })).toMatch(/^unknown_operation/);
    }
  },
);

test('an answer that would flood the context is cut, unless its size was asked for', async () => {
  const { text } = await sampleAgent({ transport: 'http' });
  for (const cut of [
    await text('flood'),
    await text('more_tools', { tool: 'flood', arguments: {} }),
  ]) {
    expect(cut.length).toBeLessThan(16_000);
    expect(cut).toMatch(
      / a\.py\n\[Cut at line \d+ of 5000 .*5,000 results in total.*page it with limit\./,
    );
  }
  expect((await text('flood', { limit: 3000 })).split('\n')).toHaveLength(3000);
  expect((await text('flood', { limit: 100_000 })).length).toBeLessThan(100_000);
  const oneLine = await text('echo', { symbol: `x${'😀'.repeat(20_000)}` });
  expect(oneLine.length).toBeLessThan(16_000);
  expect(oneLine.isWellFormed()).toBe(true);
});

test.each([
  ['/mcp', '{"jsonrpc": ', -32700, 'not valid JSON'],
  ['/mcp', '', -32700, 'empty'],
  ['/mcp?tools=few', {}, -32600, 'all, core'],
])('%s with %j is a JSON-RPC error', async (path, input, code, words) => {
  const { post } = await testServer();
  expect(await post(path, input, { 'content-type': 'application/json' })).toMatchObject({
    status: 400,
    body: { jsonrpc: '2.0', id: null, error: { code, message: expect.stringContaining(words) } },
  });
});
