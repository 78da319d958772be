import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { createRegistry } from '../../main/platform/registry/registry';
import { startServer } from '../../main/server/server';
import { testEngine } from '../support/engine';

/** A real engine behind a real port. `operations` replaces the product's own. */
export async function testServer({ operations = undefined, home = undefined, ...options } = {}) {
  const engine = await testEngine({ home });
  const registry = operations
    ? createRegistry(operations, {}, engine.platform.log)
    : engine.registry;
  const server = await startServer({ ...engine, registry }, { port: 0, onStop() {}, ...options });
  onTestFinished(() => server.close());
  const authorization = `Bearer ${server.token}`;
  return {
    ...server,
    engine,
    authorization,
    /** A call with the token. */
    post: (path, body = {}, headers = {}) =>
      send(server.port, 'POST', path, { authorization, ...headers }, body),
  };
}

/** One request with exactly these headers, which `fetch` would not allow. */
export function send(port, method, path, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const target = { host: '127.0.0.1', port, method, path, headers, agent: false };
    const isRaw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
    request(target, async (response) => {
      const content = await text(response);
      const isJson = response.headers['content-type']?.includes('json');
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: isJson ? JSON.parse(content) : content,
      });
    })
      .on('error', reject)
      .end(isRaw ? body : JSON.stringify(body));
  });
}

/** A port that this test holds. `respond` is given each connection; by default it stays silent. */
export async function heldPort(respond = undefined) {
  const received = [];
  const sockets = new Set();
  const listener = createServer((socket) => {
    sockets.add(socket.on('error', () => {}));
    socket.on('data', (chunk) => received.push(String(chunk)));
    respond?.(socket);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });
  return { port: listener.address().port, received, sockets };
}
