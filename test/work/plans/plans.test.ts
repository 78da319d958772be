import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testEngine } from '../../support/engine';

const PROPOSAL = {
  title: 'Cache the prices',
  size: 'medium',
  steps: ['Add the cache', 'Use it', 'Test it'].map((description) => ({
    description,
    files: ['prices.py'],
    verify: 'pytest',
  })),
};

async function proposed(more = {}) {
  const engine = await testEngine();
  const { plan_id, text } = await engine.call('propose_plan', { ...PROPOSAL, ...more });
  return {
    ...engine,
    plan_id,
    checklist: text,
    answer: (reply: string) => engine.call('answer_plan', { plan_id, reply }),
    report: (input: object) => engine.call('report_step', { plan_id, ...input }),
    waiting: async () => (await engine.call('list_inbox')).results,
    inWindow: async (name: string, input: object) =>
      (await engine.registry.call(name, input, { transport: 'window' })).result,
  };
}

test.each([
  ['auto', []],
  ['plan_first', ['medium', 'large']],
  ['always_ask', ['small', 'medium', 'large']],
])('in the mode %s, the sizes %j wait', async (approval_mode, expected) => {
  const { call, home } = await testEngine();
  writeFileSync(home.settings, JSON.stringify({ execution: { approval_mode } }));
  const waiting = [];
  for (const size of ['micro', 'small', 'medium', 'large']) {
    const { status } = await call('propose_plan', { ...PROPOSAL, size });
    if (status === 'pending') waiting.push(size);
  }
  expect(waiting).toEqual(expected);
  expect((await call('list_inbox')).total).toBe(expected.length);
});

test('a plan waits through an unclear reply and a round of edits, and outlasts a restart', async () => {
  const { answer, checklist, waiting, plan_id, home, close } = await proposed();
  expect(checklist).toContain('2. [ ] Use it · files: prices.py · verify: pytest');

  const unclear = await answer('skip 7');
  expect(unclear).toMatchObject({ status: 'pending', steps: { length: 3 } });
  expect(unclear.text).toContain('There is no step 7');

  const edited = await answer('skip 1, for step 3, use a benchmark');
  expect(edited.status).toBe('pending');
  expect(edited.steps).toMatchObject([
    { number: 1, description: 'Use it' },
    { number: 2, description: 'use a benchmark', replaces: 'Test it', files: ['prices.py'] },
  ]);
  expect(await waiting()).toHaveLength(1);

  await close();
  const { call } = await testEngine({ home });
  const relayed = await call('answer_plan', { plan_id, reply: 'go' });
  expect(relayed.status).toBe('pending');
  expect(relayed.text).toContain("must approve it in Cairn's Inbox");
  const [{ item_id }] = (await call('list_inbox')).results;
  await call('settle_inbox_item', { item_id, action: 'approve' });
  const approved = await call('get_plan', { plan_id });
  expect(approved).toMatchObject({ status: 'approved', steps: edited.steps });
  expect(approved.answers.at(-1)).toMatchObject({ reply: 'approve', door: 'internal' });
  expect((await call('list_inbox')).total).toBe(0);
});

test('no step is reported on a plan that waits or was denied, and a denial is final', async () => {
  const { answer, report } = await proposed();
  await expect(report({ step: 1, status: 'done' })).rejects.toThrow('is pending');
  await answer('no');
  await expect(report({ step: 1, status: 'done' })).rejects.toThrow('is denied');
  await expect(answer('yes')).rejects.toThrow('is denied');
});

test('an answer in the Inbox reaches the agent, and can be the only kind that counts', async () => {
  const { call, answer, waiting, inWindow, plan_id } = await proposed({ agent_id: 'ada' });
  await call('update_settings', { settings: { 'execution.approval_from': 'window' } });
  const [{ item_id }] = await waiting();
  const refused = { code: 'forbidden' };
  await expect(answer('yes')).rejects.toMatchObject(refused);
  await expect(call('settle_inbox_item', { item_id, action: 'approve' })).rejects.toMatchObject(
    refused,
  );

  const reply = (text) => inWindow('settle_inbox_item', { item_id, action: 'reply', text });
  expect((await reply('go where?')).status).toBe('open');
  expect((await reply('only 3')).status).toBe('open');
  await inWindow('settle_inbox_item', { item_id, action: 'revert' });
  const { version } = await reply('only 2');
  const approval = await inWindow('settle_inbox_item', { item_id, action: 'approve', version });
  expect(approval.outcome).toBe('Approved, with 1 step.');

  const { notices, answers } = await call('get_plan', { plan_id, agent_id: 'ada' });
  expect(notices).toMatchObject([{ text: expect.stringContaining('1. [ ] Use it') }]);
  expect(answers.at(-1).door).toBe('window');
});

test('a failed step halts the plan until a choice, and finishing asks for the experience', async () => {
  const { answer, report, waiting } = await proposed({ size: 'small' });
  await report({ step: 1, status: 'done', decisions: ['Kept it in memory'] });
  const halted = await report({ step: 2, status: 'failed', note: 'A circular import' });
  expect(halted).toMatchObject({ status: 'halted', choices: ['fix', 'skip', 'stop'] });
  expect(await waiting()).toMatchObject([{ title: 'A step failed: Cache the prices' }]);
  await expect(report({ step: 3, status: 'done' })).rejects.toThrow('is halted');
  expect((await answer("don't skip")).status).toBe('halted');

  expect((await answer('Fix it')).steps[1].status).toBe('started');
  await report({ step: 2, status: 'failed' });
  expect((await report({ choice: 'skip' })).status).toBe('approved');
  expect(await waiting()).toEqual([]);

  const { status, text } = await report({ step: 3, status: 'done' });
  expect(status).toBe('completed');
  expect(text).toMatch(/- Kept it in memory[^]*record_experience/);
});

test('a halted plan can be stopped, and any plan deleted', async () => {
  const { call, answer, report, plan_id } = await proposed({ size: 'micro' });
  await report({ step: 1, status: 'failed' });
  expect((await answer('stop')).status).toBe('stopped');
  expect((await call('list_plans')).total).toBe(1);
  await call('delete_plan', { plan_id });
  await expect(call('get_plan', { plan_id })).rejects.toMatchObject({ code: 'not_found' });
});
