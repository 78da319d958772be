import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { send, testServer } from './support';

const WEBSOCKET = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

const DATA_ROUTES = [
  { name: 'an operation', method: 'POST', path: '/v1/get_settings' },
  { name: 'an unknown operation', method: 'POST', path: '/v1/nothing' },
  { name: 'MCP', method: 'POST', path: '/mcp' },
  { name: 'stop', method: 'POST', path: '/stop' },
  { name: 'events', method: 'GET', path: '/ws', headers: WEBSOCKET },
  {
    name: "the bridge's stream",
    method: 'GET',
    path: '/mcp',
    headers: { connection: 'Upgrade', upgrade: 'mcp-stdio' },
  },
];

describe.each(DATA_ROUTES)('$name', ({ method, path, headers }) => {
  async function refusals(variants) {
    let stops = 0;
    const server = await testServer({ onStop: () => stops++ });
    const outcomes = new Set();
    for (const variant of variants(server)) {
      const { status, body } = await send(server.port, method, path, { ...headers, ...variant });
      outcomes.add(`${status} ${body.error.code}`);
    }
    expect(stops).toBe(0);
    return [...outcomes];
  }

  test('needs the token', async () => {
    const outcomes = await refusals(({ token }) => [
      {},
      { authorization: 'Bearer' },
      { authorization: `Bearer ${token.slice(1)}` },
      { authorization: `Bearer ${'0'.repeat(token.length)}` },
      { authorization: `Bearer ${'é'.repeat(token.length)}` },
      { authorization: `Basic ${token}` },
    ]);
    expect(outcomes).toEqual(['401 unauthorized']);
  });

  test('refuses a foreign Host, even with the token', async () => {
    const outcomes = await refusals(({ authorization, port }) =>
      ['example.invalid', `example.invalid:${port}`, `127.0.0.1.example.invalid:${port}`].map(
        (host) => ({ authorization, host }),
      ),
    );
    expect(outcomes).toEqual(['403 forbidden']);
  });

  test('refuses a foreign Origin, another local port among them', async () => {
    const outcomes = await refusals(({ authorization, port }) =>
      [
        'https://example.invalid',
        `http://example.invalid:${port}`,
        `http://127.0.0.1:${port - 1}`,
        `https://127.0.0.1:${port}`,
        'http://localhost',
        'null',
        '',
      ].map((origin) => ({ authorization, origin })),
    );
    expect(outcomes).toEqual(['403 forbidden']);
  });
});

test.each(['/', '/health', '/openapi.json'])(
  '%s needs no token, but a local Host',
  async (path) => {
    const { port, token } = await testServer();
    const open = await send(port, 'GET', path);
    expect(open.status).toBe(200);
    expect(JSON.stringify(open)).not.toContain(token);
    expect((await send(port, 'GET', path, { host: 'example.invalid' })).status).toBe(403);
  },
);

test("Cairn's own page gets in, also through a tunnel that maps the port", async () => {
  const { port, post } = await testServer();
  for (const host of [`127.0.0.1:${port}`, `localhost:${port}`, 'localhost:9000']) {
    const { status } = await post('/v1/get_settings', {}, { host, origin: `http://${host}` });
    expect(status).toBe(200);
  }
});

test('only the WebSocket takes the token from the URL', async () => {
  const { port, token } = await testServer();
  expect((await send(port, 'POST', `/v1/get_settings?token=${token}`)).status).toBe(401);
  expect((await send(port, 'GET', '/ws?token=wrong', WEBSOCKET)).status).toBe(401);

  const target = { host: '127.0.0.1', port, path: `/ws?token=${token}`, headers: WEBSOCKET };
  const [response, socket] = await once(request(target).end(), 'upgrade');
  socket.destroy();
  expect(response.statusCode).toBe(101);
});

test('another spelling of a path does not get round the token', async () => {
  const { port } = await testServer();
  const paths = ['/%761/get_settings', '/x/../v1/get_settings', '/m%63p', '/v1//get_settings'];
  for (const path of paths) expect((await send(port, 'POST', path)).status).toBe(401);
});
