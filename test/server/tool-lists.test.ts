import { expect, test } from 'vitest';
import { standingText } from '../../main/agents';
import { READING_TOOLS } from '../../main/agents/reading-tools';
import { mcpClient } from './mcp-clients';
import { testServer } from './support';

async function productTools(tools) {
  const { engine } = await testServer();
  const { client, text } = await mcpClient(engine.home, { transport: 'http', tools });
  return {
    text,
    tools: (await client.listTools()).tools,
    instructions: client.getInstructions(),
    forAgents: engine.registry.operations.filter(({ audience }) => audience !== 'window'),
  };
}

function schemasIn(schema) {
  const inner = [...Object.values(schema.properties ?? {}), schema.items].filter(Boolean);
  return [schema, ...inner.flatMap(schemasIn)];
}

test('the full list is every operation for agents, and under 100', async () => {
  const { tools, forAgents } = await productTools('all');
  expect(tools.map(({ name }) => name)).toEqual(forAgents.map(({ name }) => name));
  expect(tools.length).toBeLessThan(100);
});

test('a session pays at most 9,000 characters before any help', async () => {
  const { tools, instructions } = await productTools('core');
  const longCommand = `/${'folder/'.repeat(28)}cli.js`;
  const standing = JSON.stringify({ tools }) + instructions + standingText(longCommand);
  expect(standing).toContain(longCommand);
  expect(standing).toContain('cairn-history');
  expect(standing.length).toBeLessThanOrEqual(9000);
});

test('more_tools names all the rest, which can also be called by their names', async () => {
  const { tools, forAgents, text } = await productTools('core');
  expect(await text('list_indexed_repositories')).toBe(
    await text('more_tools', { tool: 'list_indexed_repositories', arguments: {} }),
  );
  const listed = await text('more_tools');
  expect(listed.length).toBeLessThan(10_000);
  expect(listed).toMatch(/^# History\n(.+\n)?get_timeline\(symbol\): learn when/m);
  const others = listed.match(/^\w+(?=\()/gm);
  expect([...tools.map(({ name }) => name), ...others].sort()).toEqual(
    [...forAgents.map(({ name }) => name), 'more_tools', 'destructive_tools'].sort(),
  );
});

test('only a gateway of their own reaches the tools that destroy', async () => {
  const { tools, text } = await productTools('core');
  const named = (hint) => tools.filter((tool) => tool.annotations[hint]).map(({ name }) => name);
  expect(named('destructiveHint')).toEqual(['destructive_tools']);
  expect(named('readOnlyHint').sort()).toEqual([...READING_TOOLS].sort());
  expect(await text('more_tools')).toMatch(/^remove_repository\(repo_id\)!/m);
  const call = { tool: 'remove_repository', arguments: { repo_id: 'none' } };
  await expect(text('more_tools', call)).rejects.toThrow(/^refused.*destructive_tools/s);
  await expect(text('destructive_tools', call)).rejects.toThrow('not_indexed');
});

test('the short list leaves out bounds and rare arguments, which its tools still take', async () => {
  const { tools, text } = await productTools('core');
  const { properties } = tools.find(({ name }) => name === 'get_impact').inputSchema;
  expect(properties.limit).toEqual({ type: 'integer', default: 40 });
  expect(properties).not.toHaveProperty('branch');
  expect(await text('more_tools', { tool: 'get_impact' })).toContain('"branch"');
  await expect(text('get_impact', { symbol: 'a', branch: 'b' })).rejects.toThrow('not_indexed');
  await expect(text('get_impact', { symbol: 'a', limit: 0 })).rejects.toThrow(/from 1 up/);
});

test.each(['all', 'core'])('every tool of the %s list suits the strictest client', async (list) => {
  const { tools } = await productTools(list);
  for (const { name, description, inputSchema, annotations } of tools) {
    expect(name).toMatch(/^[a-z][a-z_]{2,49}$/);
    expect(description, name).toMatch(/\bUse\b/);
    expect(description.length, name).toBeLessThan(2048);
    expect(Object.keys(annotations), name).toHaveLength(4);
    expect(inputSchema.type, name).toBe('object');
    const common = list === 'all' ? ['repo_id', 'agent_id', 'session_id'] : ['repo_id'];
    expect(Object.keys(inputSchema.properties), name).toEqual(expect.arrayContaining(common));
    for (const schema of schemasIn(inputSchema)) {
      expect(Object.keys(schema).join(), name).not.toMatch(/anyOf|oneOf|allOf|\$ref/);
      if (schema.type === 'array') expect(schema.items, name).toBeDefined();
    }
  }
});

test('the instructions name only core tools, and arguments that those show', async () => {
  const { instructions, tools } = await productTools('core');
  const known = tools.map(({ name }) => name);
  expect(instructions).toMatch(/^.*get_context.*find_code.*get_diff_impact/);
  const fields = tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties));
  expect([...known, ...fields]).toEqual(expect.arrayContaining(instructions.match(/\w+_\w+/g)));
});

test('a failure carries waiting notices, once, and says what an object must hold', async () => {
  const { engine } = await testServer();
  const { failure } = await mcpClient(engine.home, { transport: 'http', tools: 'core' });
  engine.platform.notices.post({ agentId: 'ada', kind: 'lock_lost', text: 'Your lock is gone.' });
  const plan = { tool: 'propose_plan', agent_id: 'ada', title: 'T', size: 'small', steps: ['Go'] };
  expect(await failure('more_tools', plan)).toMatch(
    /^invalid_params.*object with description \(.*files \(optional\).*\nNotice: Your lock is gone/s,
  );
  expect(await failure('more_tools', plan)).not.toContain('Notice');
});
