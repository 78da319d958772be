import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isHomeLocked } from '../../main/platform/home-lock';
import { readServerInfo } from '../../main/server/server-info';
import { mcpClient, WAYS_IN } from '../server/mcp-clients';
import { sampleOperations } from '../server/sample-operations';
import { heldPort, testServer } from '../server/support';
import { scratchFolder, scratchProject } from '../support/scratch';
import { cairn, cliHome, startCairn } from './support';

const callLine = (id, name, input = {}) =>
  JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: input } });

const messagesIn = (stdout) => stdout.match(/[^\n]+/g).map((line) => JSON.parse(line));

async function sampleEngine() {
  const { operations, stalls } = sampleOperations();
  const { engine, close } = await testServer({ operations });
  return { home: engine.home, settings: engine.platform.settings, stalls, close };
}

test.each(WAYS_IN.filter(({ transport }) => transport === 'stdio'))(
  'starts the engine for a $era client, and again after a stop and a crash',
  async (way) => {
    const home = cliHome();
    const { text } = await mcpClient(home, way);
    const pidOf = async () => Number(/pid (\d+)/.exec(await text('get_status'))[1]);
    const first = await pidOf();

    await cairn(home, ['stop']);
    expect(isHomeLocked(home)).toBe(false);
    const second = await pidOf();

    process.kill(second, 'SIGKILL');
    await expect.poll(() => isHomeLocked(home)).toBe(false);
    // A call that crosses the engine's last moment fails, and is not sent again.
    const third = await pidOf().catch(pidOf);
    expect(new Set([first, second, third]).size).toBe(3);
    expect(readServerInfo(home).pid).toBe(third);
  },
);

test.each(WAYS_IN.filter(({ transport }) => transport === 'http'))(
  'a $era HTTP client carries on after a restart with no new handshake',
  async (way) => {
    const first = await testServer();
    const { home } = first.engine;
    const { text } = await mcpClient(home, way);
    await first.close();
    await first.engine.close();
    await testServer({ home, port: first.port });
    expect(await text('get_status')).toContain(home.root);
  },
);

test('sends nothing to a proxy', async () => {
  const proxy = await heldPort();
  const url = `http://127.0.0.1:${proxy.port}`;
  const env = { NODE_USE_ENV_PROXY: '1', NO_PROXY: '', no_proxy: '' };
  for (const name of ['HTTP_PROXY', 'http_proxy', 'HTTPS_PROXY', 'ALL_PROXY']) env[name] = url;
  const home = cliHome();
  const { text } = await mcpClient(home, { env });
  expect(await text('get_status')).toContain(home.root);
  expect((await cairn(home, ['status'], { env })).code).toBe(0);
  expect(proxy.sockets.size).toBe(0);
});

test('answers what was piped in, and exits when its input closes', async () => {
  const { home } = await sampleEngine();
  const input = `\ufeff${callLine(1, 'echo', { limit: 1 })}\r\n\r\n${callLine('two', 'echo')}`;
  const { code, stdout } = await cairn(home, ['mcp'], { input });
  expect(code).toBe(0);
  expect(messagesIn(stdout).map(({ id, result }) => [id, result.content[0].text])).toEqual([
    [1, '{"limit":1}'],
    ['two', '{}'],
  ]);
});

test('exits although a call never ends, which cancels that call', async () => {
  const { home, stalls } = await sampleEngine();
  expect((await cairn(home, ['mcp'], { input: callLine(1, 'stall') })).code).toBe(0);
  await expect.poll(() => stalls).toEqual({ begun: 1, cancelled: 1 });
});

test('refuses a malformed or oversized message, and carries on', async () => {
  const { home, settings } = await sampleEngine();
  settings.update({ max_request_bytes: 1024 });
  const input = [
    '{"jsonrpc": ',
    '{"id": 1, "method": "ping"}',
    callLine(2, 'echo', { symbol: 'x'.repeat(500_000) }),
    callLine(3, 'echo'),
  ].join('\n');
  const { stdout } = await cairn(home, ['mcp'], { input });
  expect(messagesIn(stdout).map(({ id, error }) => [id, error?.code, error?.data.code])).toEqual([
    [null, -32700, 'invalid_json'],
    [1, -32600, 'invalid_params'],
    [2, -32600, 'too_large'],
    [3, undefined, undefined],
  ]);
});

test('a call under way when the engine goes gets an error, not silence', async () => {
  const { home, stalls, close } = await sampleEngine();
  const { child, output } = startCairn(home, ['mcp']);
  child.stdin.write(`${callLine(1, 'stall')}\n`);
  await expect.poll(() => stalls.begun).toBe(1);
  await close();
  await expect.poll(() => output.stdout).toContain('\n');
  expect(messagesIn(output.stdout)).toMatchObject([
    { id: 1, error: { message: expect.stringContaining('stopped before it answered') } },
  ]);
});

test('tells the client why the engine does not start', async () => {
  const env = { CAIRN_HOME: join(scratchProject({ file: '' }), 'file') };
  await expect(mcpClient(cliHome(), { env })).rejects.toThrow('cannot write to its home');
});

test.each([true, false])('--folder names the project, if it was expanded: %s', async (isPath) => {
  const { engine } = await testServer({ operations: sampleOperations().operations });
  const [cwd, project] = [scratchFolder(), scratchFolder()];
  const args = ['mcp', '--folder', isPath ? project : '${workspaceFolder}'];
  const { child, output } = startCairn(engine.home, args, { cwd });
  child.stdin.write(`${callLine(1, 'whoami')}\n`);
  await expect.poll(() => output.stdout).toContain(isPath ? project : cwd);
});
