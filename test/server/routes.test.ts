import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch';
import { sampleOperations } from './sample-operations';
import { send, testServer } from './support';

const sampleServer = async () => {
  const { operations, stalls } = sampleOperations();
  return { ...(await testServer({ operations })), stalls };
};

const beginPost = ({ port, authorization }, path, headers = {}) =>
  request({ host: '127.0.0.1', port, path, method: 'POST', headers: { authorization, ...headers } })
    // The test leaves in the middle.
    .on('error', () => {});

test('an operation takes JSON and gives JSON, or its compact form on request', async () => {
  const { post } = await sampleServer();
  expect(await post('/v1/echo', { symbol_name: '値', last_n: '7' })).toMatchObject({
    status: 200,
    body: { symbol: '値', limit: 7 },
  });
  const { body } = await post('/v1/flood', { limit: 1 }, { accept: 'text/plain' });
  expect(body).toBe('caller_0 a.py');
  const mixed = await post('/v1/flood', {}, { accept: 'application/json, text/plain, */*' });
  expect(mixed.body).toEqual({ shown: 5000, total: 5000 });
});

test('a body may be empty, or saved with a byte-order mark', async () => {
  const { post } = await sampleServer();
  const json = '\ufeff{"symbol":\r\n"größe"}';
  expect((await post('/v1/echo', '')).body).toEqual({});
  expect((await post('/v1/echo', json)).body).toEqual({ symbol: 'größe' });
  expect((await post('/v1/echo', Buffer.from(json, 'utf16le'))).body).toEqual({ symbol: 'größe' });
});

test.each([
  ['/v1/echo', '{"symbol": ', 400, 'invalid_json', 'not valid JSON'],
  ['/v1/echo', '[1]', 400, 'invalid_params', 'JSON object'],
  ['/v1/echo', { limt: 1 }, 400, 'invalid_params', '"limt"'],
  ['/v1/echo', { direction: 'sideways' }, 400, 'invalid_params', 'upstream, downstream'],
  ['/v1/ecko', {}, 404, 'unknown_operation', '"ecko"'],
  ['/v1/constructor', {}, 404, 'unknown_operation', '"constructor"'],
  ['/v1/choose', {}, 409, 'ambiguous', 'Two symbols'],
  ['/v2/echo', {}, 404, 'not_found', '/v2/echo'],
])('%s with %j is a %i that says why', async (path, input, status, code, words) => {
  const { post } = await sampleServer();
  const error = { code, message: expect.stringContaining(words), fix: expect.stringMatching(/\w/) };
  expect(await post(path, input)).toMatchObject({ status, body: { error } });
});

test("a fault of Cairn's own is a 500, is logged, and spoils nothing", async () => {
  const { post, engine } = await sampleServer();
  expect(await post('/v1/crash')).toMatchObject({
    status: 500,
    body: { error: { code: 'internal' } },
  });
  expect(readFileSync(engine.home.log, 'utf8')).toContain('crash failed');
  expect((await post('/v1/echo')).status).toBe(200);
});

test.each([
  ['GET', '/v1/echo', 'POST'],
  ['GET', '/stop', 'POST'],
  ['POST', '/health', 'GET'],
  ['DELETE', '/', 'GET'],
])('%s %s is refused, with the method to use', async (method, path, allow) => {
  const { port, authorization } = await sampleServer();
  expect(await send(port, method, path, { authorization })).toMatchObject({
    status: 405,
    headers: { allow },
    body: { error: { code: 'method_not_allowed' } },
  });
});

test.each(['/v1/echo', '/mcp'])('%s refuses an oversized body before it arrives', async (path) => {
  const pending = beginPost(await sampleServer(), path, { 'content-length': 5_000_000 });
  pending.flushHeaders();
  const [response] = await once(pending, 'response');
  pending.destroy();
  expect(response.statusCode).toBe(413);
});

test('the size limit is a setting, and holds for a body of unknown length', async () => {
  const server = await sampleServer();
  const input = { symbol: 'x'.repeat(2000) };
  expect((await server.post('/v1/echo', input)).status).toBe(200);

  server.engine.platform.settings.update({ max_request_bytes: 1024 });
  expect((await server.post('/v1/echo', input)).body.error).toMatchObject({
    code: 'too_large',
    message: expect.stringContaining('1,024 bytes'),
    fix: expect.stringContaining('max_request_bytes'),
  });
  const endless = beginPost(server, '/v1/echo');
  endless.write(JSON.stringify(input));
  const [response] = await once(endless, 'response');
  endless.destroy();
  expect(response.statusCode).toBe(413);
});

test('an operation learns the transport and the working folder', async () => {
  const { post } = await sampleServer();
  const cwd = `${scratchFolder()}/größe 100%`;
  const headers = { 'x-cairn-cwd': encodeURIComponent(cwd), 'x-cairn-door': 'window' };
  expect((await post('/v1/whoami', {}, headers)).body).toEqual({ transport: 'window', cwd });
  expect((await post('/v1/whoami', {}, { 'x-cairn-door': 'internal' })).body.transport).toBe(
    'http',
  );
  for (const folder of ['relative', '/%zz']) {
    expect((await post('/v1/whoami', {}, { 'x-cairn-cwd': folder })).status).toBe(400);
  }
});

test('a client that leaves cancels its call', async () => {
  const server = await sampleServer();
  const pending = beginPost(server, '/v1/stall').end();
  await expect.poll(() => server.stalls.begun).toBe(1);
  pending.destroy();
  await expect.poll(() => server.stalls.cancelled).toBe(1);
});

test('a client that offers HTTP/2 gets an ordinary answer', async () => {
  const { post } = await sampleServer();
  const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
  expect((await post('/v1/echo', { limit: 2 }, offer)).body).toEqual({ limit: 2 });
});

test('the OpenAPI document describes every operation', async () => {
  const { port, engine } = await testServer();
  const { body } = await send(port, 'GET', '/openapi.json');
  expect(Object.keys(body.paths)).toEqual(
    engine.registry.operations.map(({ name }) => `/v1/${name}`),
  );
  const { schema } = body.paths['/v1/cancel_job'].post.requestBody.content['application/json'];
  expect(schema).toMatchObject({ type: 'object', required: ['job_id'] });
});
