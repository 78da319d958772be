import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { scratchProject } from '../../support/scratch';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

export const PAY = { 'pay/tax.ts': 'export function taxRate() {\n  return 0.2;\n}\n' };

/** An engine with a fake clock, and one repository that it does not watch. */
export async function testFleet({ clock = fakeClock(), home = undefined } = {}) {
  const engine = await testEngine({ clock, home });
  if (!home) {
    const choices = { watch: false, history: false, embed: false };
    await engine.call('index_directory', { path: scratchProject(PAY), wait: true, ...choices });
  }
  return {
    ...engine,
    clock,
    state: () => engine.call('fleet_export'),
    /** The texts of the notices that ride on an ordinary call of this agent's. */
    async noticesOf(agent_id) {
      const { notices = [] } = await engine.call('get_settings', { agent_id });
      return notices.map(({ text }) => text);
    },
    /** The error of a call that must fail. */
    refusal: (name, input) =>
      engine.call(name, input).then(
        () => Promise.reject(new Error(`${name} succeeded`)),
        (error) => error.toBody(),
      ),
  };
}

/** A server on loopback that keeps the requests it gets. */
export async function wakeServer(respond = (response) => response.end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ method: request.method, path: request.url, body: await json(request) });
    respond(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { requests, port, url: `http://127.0.0.1:${port}/wake` };
}
