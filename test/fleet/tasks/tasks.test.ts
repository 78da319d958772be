import { expect, test } from 'vitest';
import { MINUTE, testFleet } from './support';

test('tasks go through queues and their order to completion', async () => {
  const { call, refusal, noticesOf, state } = await testFleet();
  await call('fleet_add_task', { title: 'Round tax' });
  await call('fleet_add_task', { title: 'Document it', id: 'docs', for: 'bo', after: 'T1' });
  expect((await call('fleet_briefing', { agent_id: 'bo' })).briefing).toContain('after T1');
  expect((await refusal('fleet_claim', { agent_id: 'bo', task_id: 'docs' })).after).toBe('T1');

  await call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });
  await call('fleet_update', { agent_id: 'ada', task: 'T1', progress: '0.5' });
  expect((await state()).tasks[0]).toMatchObject({ status: 'claimed', progress: 0.5 });
  for (const name of ['fleet_claim', 'fleet_complete', 'fleet_update']) {
    const { message } = await refusal(name, { agent_id: 'bo', task_id: 'T1' });
    expect(message).toBe('T1 is held by ada.');
  }

  await call('fleet_complete', { agent_id: 'ada', task_id: 'T1' });
  const { agents, locks } = await state();
  expect(agents[1]).toMatchObject({ agent_id: 'ada', status: 'idle', task_id: null });
  expect(locks).toEqual([]);
  expect(await noticesOf('bo')).toEqual(['T1 is completed, so you can claim docs.']);
  expect((await refusal('fleet_claim', { agent_id: 'ada', task_id: 'docs' })).holder).toBe('bo');
  expect((await refusal('fleet_claim', { agent_id: 'bo', task_id: 'T1' })).code).toBe('conflict');

  await call('fleet_claim', { agent_id: 'bo', task_id: 'docs' });
  await call('fleet_assign', { task_id: 'docs', for: 'ada' });
  expect(await noticesOf('bo')).toEqual([expect.stringContaining('it went to ada')]);
  expect((await call('fleet_claim', { agent_id: 'ada', task_id: 'docs' })).agent_id).toBe('ada');
});

test('bad input names the valid form, and changes nothing', async () => {
  const { call, refusal, state } = await testFleet();
  await call('fleet_add_task', { title: 'Round tax', task_id: 'tax' });
  await call('fleet_claim', { agent_id: 'ada', task_id: 'tax' });
  const before = await state();
  const cases = [
    ['fleet_briefing', { agent_id: 'adda' }, /Did you mean ada/],
    ['fleet_complete', { agent_id: 'bo', task_id: 'tax' }, /Known: ada.*fleet_update/],
    ['fleet_claim', { agent_id: 'bo', task_id: 'fee' }, /Unfinished: tax/],
    ['fleet_update', { agent_id: 'bo', task_id: 'fee' }, /Unfinished: tax/],
    ['fleet_update', { agent_id: 'ada', progress: 50 }, /from 0 to 1/],
    ['fleet_update', { agent_id: 'ada', progress: -0.1 }, /from 0 to 1/],
    ['fleet_update', { agent_id: 'ada', status: 'busy' }, /active, idle, blocked/],
    ['fleet_add_task', { title: 'Again', task_id: 'tax' }, /another "task_id"/],
    ['fleet_add_task', { title: 'Later', for: 'bo', after: 'fee' }, /no task "fee"/],
    ['fleet_add_task', { title: '  ' }, /non-empty/],
    ['fleet_assign', { task_id: 'tax', for: 'bo' }, /Known: ada/],
    ['fleet_wake', { agent: 'ada' }, /wake_url in fleet_update/],
  ];
  for (const [name, input, expected] of cases) {
    const { message, fix } = await refusal(name, input);
    expect(`${message} ${fix}`).toMatch(expected);
  }
  expect(await state()).toEqual(before);
});

test('a question waits in the Inbox, and its answer comes back to the agent', async () => {
  const { call, text, noticesOf } = await testFleet();
  const question = { agent_id: 'ada', text: 'Round up or down?' };
  await call('fleet_decide', question);
  await call('fleet_decide', question);
  await call('fleet_alert', { agent_id: 'bo', text: 'The build is red' });
  expect(await text('fleet_briefing', { agent_id: 'ada' })).toContain('from bo: The build is red');

  const { results } = await call('list_inbox');
  expect(results.map(({ label }) => label)).toEqual(['Question', 'Alert']);
  await call('settle_inbox_item', { item_id: results[0].item_id, action: 'answer', text: 'Down.' });
  await call('settle_inbox_item', { item_id: results[1].item_id, action: 'dismiss' });
  expect(await noticesOf('ada')).toEqual(['Answer to decision-1 (Round up or down?): Down.']);
  expect(await noticesOf('bo')).toEqual([expect.stringContaining('A person has seen it')]);
  const briefing = await text('fleet_briefing', { agent_id: 'ada', brief: true });
  expect(briefing).toContain('Down.');
  expect(briefing).not.toContain('The build is red');
});

test('a brief briefing stays within 1.5 KB, and shows a part of everything', async () => {
  const { call, platform } = await testFleet();
  await call('update_settings', { settings: { fleet_read_once: ['docs/roadmap.md'] } });
  platform.userDb.pragma('synchronous = OFF');
  for (let number = 0; number < 60; number++) {
    const agent_id = `agent-${number}`;
    const words = `${number} "税"\n`.repeat(200);
    await call('fleet_add_task', { title: words, task_id: `t${number}` });
    await call('fleet_claim', { agent_id, task_id: `t${number}` });
    await call('fleet_lock', { agent_id, resource: `pay/${number}.ts` });
    await call('fleet_alert', { agent_id, text: words });
  }
  for (let number = 0; number < 8; number++) {
    await call('fleet_add_task', { title: 'Long '.repeat(40), for: 'agent-7' });
  }
  const brief = await call('fleet_briefing', { agent_id: 'agent-7', brief: true });
  expect(Buffer.byteLength(JSON.stringify(brief))).toBeLessThanOrEqual(1500);
  expect(brief.briefing).toMatch(
    /Your queue \(\d of 9\):\n- t7 [^]*Other agents \([1-9]\d* of 59\)/,
  );
  expect(brief.briefing).not.toContain('roadmap');
  const full = await call('fleet_briefing', { agent_id: 'agent-7' });
  expect(full.briefing).toContain('roadmap');
  expect([...brief.notices, ...full.notices]).toHaveLength(8);
});

test('status and briefings join intents and escalations, by pool', async () => {
  const { call, text, clock } = await testFleet();
  const work = { touched: ['taxRate'], intent: 'cleanup/dead_code', assignment: 'Drop the rate' };
  await call('fleet_publish_intent', { ...work, agent_id: 'ada' });
  await call('fleet_record_episode', { ...work, agent_id: 'bo' });
  await call('fleet_publish_intent', { ...work, agent_id: 'cy', branch: 'next' });
  await call('fleet_add_task', { title: 'Round tax', for: 'dee' });

  const status = await call('fleet_status', { limit: 1 });
  expect(status).toMatchObject({ live_intents: 2, active_agents: 3, pending_escalations: 1 });
  expect([status.agents.length, status.totals.agents]).toEqual([1, 4]);
  const next = await call('fleet_status', { branch: 'next' });
  expect(next).toMatchObject({ active_agents: 1, pending_escalations: 0, tasks: [] });
  const briefing = await text('fleet_briefing', { agent_id: 'bo', brief: true });
  expect(briefing).toMatch(/Wait for a decision on:[^]*Their intents:\n- ada /);
  expect(briefing).not.toContain('cy');

  clock.advance(16 * MINUTE);
  expect(await call('fleet_status')).toMatchObject({ live_intents: 0, active_agents: 0 });
});

test('acknowledging an alert can be undone after a restart, and an answer asks first', async () => {
  const first = await testFleet();
  await first.call('fleet_decide', { agent_id: 'ada', text: 'Up or down?' });
  await first.call('fleet_alert', { agent_id: 'ada', text: 'The build is red' });
  const [question, alert] = (await first.call('list_inbox')).results.map(({ item_id }) => ({
    item_id,
  }));
  const { actions, version } = await first.call('get_inbox_item', question);
  expect(actions.filter(({ final }) => !final)).toEqual([]);
  await first.call('fleet_update', { agent_id: 'ada', status: 'blocked' });
  expect((await first.call('get_inbox_item', question)).version).toBe(version);
  await first.call('settle_inbox_item', { ...alert, action: 'dismiss' });
  await first.close();

  const { call } = await testFleet({ home: first.home });
  await call('undo_inbox_item', alert);
  expect((await call('fleet_status')).alerts).toMatchObject([{ text: 'The build is red' }]);
});

test('a task is reworded and deleted, its agent is told, and none is left waiting for it', async () => {
  const { call, state, noticesOf } = await testFleet();
  await call('fleet_add_task', { title: 'Round tax' });
  await call('fleet_add_task', { title: 'Test it', task_id: 'tests', after: 'T1' });
  await call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });

  await call('fleet_edit_task', { task_id: 'T1', title: 'Round tax down' });
  expect(await noticesOf('ada')).toEqual(['T1 now reads: Round tax down']);
  await call('fleet_delete_task', { task_id: 'T1' });
  expect((await noticesOf('ada')).join()).toMatch(/T1.*was deleted/);
  expect(await state()).toMatchObject({
    agents: [{ task_id: null }],
    tasks: [{ task_id: 'tests', after: null }],
    locks: [],
  });
  expect((await call('fleet_add_task', { title: 'Another' })).task_id).toBe('T2');
});

test('a settled question shows its whole text and its answer, which is never cut', async () => {
  const { call, refusal } = await testFleet();
  const text = `Run this?\n\n\`\`\`sh\nmake clean\n\`\`\`\n\n${'It takes long. '.repeat(20)}Or not?`;
  await call('fleet_decide', { agent_id: 'ada', text });
  const [{ item_id, title }] = (await call('list_inbox')).results;
  expect(title).toMatch(/^ada: Run this\? `make clean` It takes/);

  const answer = { item_id, action: 'answer' };
  expect(await refusal('settle_inbox_item', { ...answer, text: 'y'.repeat(10_001) })).toMatchObject(
    {
      code: 'too_large',
      message: expect.stringContaining('10,001 characters'),
    },
  );
  await call('settle_inbox_item', { ...answer, text: 'Yes.' });
  expect((await call('get_inbox_item', { item_id })).blocks).toMatchObject([
    { text },
    { heading: 'Your answer', text: 'Yes.' },
  ]);
});

test('a refusal has words for a person, which name no argument', async () => {
  const { refusal, registry } = await testFleet();
  const shown = async (name, input) => {
    const { message, fix, window_message = message, window_fix = fix } = await refusal(name, input);
    return `${window_message} ${window_fix}`.trim();
  };
  expect(await shown('fleet_add_task', { title: 'x'.repeat(10_001) })).toBe(
    'The text is too long: it has 10,001 characters, of at most 10,000.',
  );
  expect(await shown('fleet_add_task', { title: ' ' })).toBe('A field that is needed is empty.');
  expect(await shown('fleet_unlock', { resource: 'pay/tax.ts' })).toBe(
    'There is no lock on pay/tax.ts.',
  );
  await expect(
    registry.call('index_directory', { path: 'shop' }, { transport: 'window' }),
  ).rejects.toMatchObject({ windowMessage: 'shop is not a full path.' });
});
