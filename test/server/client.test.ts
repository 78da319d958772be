import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { systemClock } from '../../main/platform/clock';
import { findEngine } from '../../main/server/client/connect';
import { testEngine } from '../support/engine';
import { scratchHome } from '../support/scratch';
import { sampleOperations } from './sample-operations';
import { heldPort, testServer } from './support';

const TOKEN = 'a-token-that-no-stranger-may-be-sent';

function leaveServerInfo(home, port, token = TOKEN) {
  writeFileSync(home.serverInfo, JSON.stringify({ port, token, pid: process.pid, version: '0' }));
}

test('finds a running engine, calls it, and rebuilds its errors', async () => {
  const { engine, signInUrl } = await testServer({ operations: sampleOperations().operations });
  const client = await findEngine(engine.home, { cwd: engine.home.root });
  expect(client.signInUrl).toBe(signInUrl);
  expect(await client.invoke('whoami', {})).toEqual({ transport: 'http', cwd: engine.home.root });
  await expect(client.invoke('choose', {})).rejects.toMatchObject({
    code: 'ambiguous',
    details: { suggestions: ['sane'] },
  });
});

test('a call that the engine leaves unanswered fails clearly', async () => {
  const { operations, stalls } = sampleOperations();
  const { engine, close } = await testServer({ operations });
  const stalled = (await findEngine(engine.home)).invoke('stall', {});
  await expect.poll(() => stalls.begun).toBe(1);
  await close();
  await expect(stalled).rejects.toThrow('Cairn stopped before it answered.');
});

test.each(['', '{"port": ', 'null', '{"port": -1, "token": "x"}'])(
  'a server.json of %j names no engine',
  async (content) => {
    const home = scratchHome();
    writeFileSync(home.serverInfo, content);
    expect(await findEngine(home)).toBeUndefined();
  },
);

const answering = (body) => (socket) =>
  socket.once('data', () => socket.write(`HTTP/1.1 200 OK\r\n${body}`));

test.each([
  ['stays silent', undefined],
  ['speaks another protocol', (socket) => socket.end('220 ready\r\n')],
  ['looks healthy', answering('Content-Length: 15\r\n\r\n{"status":"ok"}')],
  ['never finishes its answer', answering('Content-Length: 99\r\n\r\n{')],
])('a stranger on the port that %s is not sent the token', async (_manner, respond) => {
  const stranger = await heldPort(respond);
  const home = scratchHome();
  leaveServerInfo(home, stranger.port);
  expect(await findEngine(home)).toBeUndefined();
  await expect.poll(() => stranger.received.join('')).toContain('GET /health');
  expect(stranger.received.join('')).not.toContain(TOKEN);
});

test("a stranger cannot pass on a real engine's proof", async () => {
  const real = await testServer();
  const relay = await heldPort((socket) => {
    const onward = connect(real.port, '127.0.0.1').on('error', () => {});
    socket.pipe(onward).pipe(socket);
  });
  const home = scratchHome();
  leaveServerInfo(home, relay.port, real.token);
  expect(await findEngine(home)).toBeUndefined();
});

test('an engine that has the home but never answers is reported, not waited on for ever', async () => {
  const { home } = await testEngine();
  let now = 0;
  const clock = { ...systemClock, now: () => (now += 10_000) };
  await expect(findEngine(home, { clock })).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('does not answer'),
  });
});

test('an engine whose port cannot be reached is not taken for one that hangs', async () => {
  const { engine, port, close } = await testServer();
  await close();
  leaveServerInfo(engine.home, port);
  await expect(findEngine(engine.home)).rejects.toMatchObject({
    message: expect.stringContaining('sandbox'),
    fix: expect.stringContaining('MCP tools'),
  });
});
