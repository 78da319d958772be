import { expect, test } from 'vitest';
import { testEngine } from '../support/engine';

test('a notice outlasts a restart, and rides once on the next answer to its agent', async () => {
  const first = await testEngine();
  const notice = { agentId: 'a', kind: 'lock_lost', text: 'Your lock on tax.ts was freed.' };
  first.platform.notices.post(notice);
  first.platform.notices.post(notice);
  await first.close();

  const engine = await testEngine({ home: first.home });
  const ask = (input, caller) => engine.registry.call('list_watched_paths', input, caller);
  expect((await ask({ agent_id: 'b' }, { transport: 'mcp' })).result.notices).toBeUndefined();
  expect((await ask({ agent_id: 'a' }, { transport: 'window' })).result.notices).toBeUndefined();

  const answer = await ask({}, { transport: 'mcp', agentId: 'a' });
  expect(answer.result).toMatchObject({ total: 0, notices: [{ kind: 'lock_lost' }] });
  expect(answer.toText()).toMatch(/^Notice: Your lock on tax\.ts was freed\.\n/);
  expect((await ask({ agent_id: 'a' }, { transport: 'mcp' })).result.notices).toBeUndefined();
});
