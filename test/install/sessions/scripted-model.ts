import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { MODEL_APIS } from './model-apis';

/**
 * A model on loopback that plays scripts. `scripts` maps a prompt to the answers that its
 * conversation gets in turn, so a subagent has a script of its own. An answer may be a function of
 * the request. The result's `requests` maps each prompt to the requests of its conversation.
 */
export async function scriptedModel(scripts: Record<string, unknown[]>) {
  const prompts = Object.keys(scripts);
  const requests = Object.fromEntries(prompts.map((prompt) => [prompt, []]));
  const errors = [];

  async function answerTo(body, api) {
    // Requests without tools ask for a title or a summary.
    const turns = body.tools?.length > 0 ? body[api.turns] : [];
    // A parent's conversation holds its subagent's prompt too, but later than its own.
    const prompt = turns
      .map((turn) => prompts.find((each) => textOf(turn).includes(each)))
      .find(Boolean);
    if (!prompt) return { say: '<state_snapshot>A summary.</state_snapshot>' };
    const request = { body, text: textOf(body), turns: turns.map(textOf) };
    const answer = scripts[prompt][requests[prompt].push(request) - 1] ?? { say: 'Done.' };
    return typeof answer === 'function' ? answer(request) : answer;
  }

  const server = createServer(async (incoming, outgoing) => {
    const api = MODEL_APIS.find(({ path }) => path.test(incoming.url));
    if (!api || incoming.method !== 'POST') return void outgoing.writeHead(404).end();
    try {
      const answer = await answerTo(await json(incoming), api);
      const events = api.events(answer, `call_${randomUUID().slice(-12)}`);
      if (api.isWhole) return void outgoing.end(JSON.stringify(events[0]));
      outgoing.writeHead(200, { 'content-type': 'text/event-stream' });
      outgoing.end(events.map(serverSent).join(''));
    } catch (error) {
      errors.push(error);
      outgoing.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, errors };
}

function serverSent(event) {
  const data = typeof event === 'string' ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`;
}

/** Every string in a value. */
function textOf(value): string {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value : '';
  return Object.values(value).map(textOf).filter(Boolean).join('\n');
}
