import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { testServer } from './support';

async function listener({ port, token }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws?token=${token}`);
  onTestFinished(() => socket.terminate());
  const events = [];
  socket.on('message', (data) => events.push(JSON.parse(String(data))));
  await once(socket, 'open');
  return { socket, events };
}

test('every listener gets each event as JSON, until the server closes', async () => {
  const server = await testServer();
  const listeners = [await listener(server), await listener(server)];
  await server.post('/v1/update_settings', { settings: { slow_save_ms: 900 } });
  for (const { events } of listeners) {
    await expect
      .poll(() => events)
      .toEqual([
        { event: 'settings_changed', keys: ['slow_save_ms'], timestamp: expect.any(String) },
      ]);
  }
  await Promise.all([once(listeners[0].socket, 'close'), server.close()]);
});

test('a listener that does not read is dropped, and the others miss nothing', async () => {
  const server = await testServer();
  const [deaf, keen] = [await listener(server), await listener(server)];
  deaf.socket.pause();
  const sent = 300;
  for (let count = 1; count <= sent; count++) {
    server.engine.platform.events.emit('settings_changed', { keys: ['x'.repeat(100_000)] });
    while (keen.events.length < count) await setImmediate();
  }
  deaf.socket.resume();
  await once(deaf.socket, 'close');
  expect(deaf.events.length).toBeLessThan(sent);
  expect(keen.socket.readyState).toBe(WebSocket.OPEN);
});

test('a listener that sends a long message is dropped, and the server carries on', async () => {
  const server = await testServer();
  const { socket } = await listener(server);
  socket.send('x'.repeat(100_000));
  await once(socket, 'close');
  expect((await server.post('/v1/get_settings')).status).toBe(200);
});
