import { expect, test, vi } from 'vitest';
import { DirectCalls } from '../../../main/server/mcp/direct-calls';

const line = (message) => JSON.stringify({ jsonrpc: '2.0', ...message });
const callOf = (params, id = 2) => line({ id, method: 'tools/call', params });

function connected() {
  const [sent, signals] = [[], []];
  const call = async ({ name }, signal) => {
    signals.push(signal);
    return { content: [{ type: 'text', text: name }] };
  };
  const direct = new DirectCalls(call, (answer) => sent.push(JSON.parse(answer)));
  expect(direct.take(callOf({ name: 'too early' }))).toBe(false);
  expect(direct.take(line({ id: 1, method: 'initialize' }))).toBe(false);
  return { direct, sent, signals };
}

test('a plain call is answered, unless it is cancelled first', async () => {
  const { direct, sent, signals } = connected();
  expect(direct.take(callOf({ name: 'dropped' }, 2))).toBe(true);
  expect(direct.take(callOf({ name: 'kept', _meta: { progressToken: 1 } }, 3))).toBe(true);
  direct.take(line({ method: 'notifications/cancelled', params: { requestId: 2 } }));

  const result = { content: [{ type: 'text', text: 'kept' }] };
  await vi.waitFor(() => expect(sent).toEqual([{ jsonrpc: '2.0', id: 3, result }]));
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
});

test.each([
  [undefined],
  [{ name: 7 }],
  [{ name: 'find', arguments: [] }],
  [{ name: 'find', arguments: null }],
  [{ name: 'find', task: {} }],
  [{ name: 'find', _meta: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' } }],
])('a call with the params %j is left to the SDK', (params) => {
  expect(connected().direct.take(callOf(params))).toBe(false);
});
