import { expect, test } from 'vitest';
import { MINUTE, SECOND, testFleet } from '../tasks/support';

const TAX = 'pay/tax.ts';

test('a lock keeps off every spelling and overlap, but only in its own pool', async () => {
  const { call, refusal } = await testFleet();
  await call('fleet_lock', { agent_id: 'ada', resource: TAX });
  for (const resource of ['pay/**', './pay/../pay/tax.ts', 'pay', '**/*.ts', 'pay\\tax.ts']) {
    const error = await refusal('fleet_lock', { agent_id: 'bo', resource });
    expect(error).toMatchObject({ code: 'conflict', holder: 'ada' });
  }
  await call('fleet_lock', { agent_id: 'bo', resource: 'pay/*.py' });
  await call('fleet_lock', { agent_id: 'bo', resource: TAX, branch: 'next' });
  await call('fleet_lock', { agent_id: 'ada', resource: TAX });
  const outside = await refusal('fleet_lock', { agent_id: 'bo', resource: '../other.ts' });
  expect(outside.code).toBe('invalid_path');
  expect((await call('fleet_export')).locks).toHaveLength(3);
});

test('ordinary calls keep a lease, silence loses it, and the next answer says so', async () => {
  const { call, text, clock, refusal } = await testFleet();
  await call('update_settings', { settings: { fleet_lease_ms: MINUTE } });
  await call('fleet_lock', { agent_id: 'ada', resource: TAX });
  for (let step = 0; step < 6; step++) {
    clock.advance(50 * SECOND);
    expect((await refusal('fleet_lock', { agent_id: 'bo', resource: TAX })).holder).toBe('ada');
    await call('list_indexed_repositories', { agent_id: 'ada' });
  }

  clock.advance(61 * SECOND);
  await call('fleet_lock', { agent_id: 'bo', resource: TAX });
  const search = { agent_id: 'ada', name: 'taxRate' };
  expect(await text('find_symbol', search)).toMatch(/lost your lock on pay\/tax.ts.*bo holds it/);
  expect(await text('find_symbol', search)).not.toMatch(/lost/);
});

test('time asleep or switched off does not run a lease down', async () => {
  const { call, clock, refusal, close, home } = await testFleet();
  const wanted = { agent_id: 'bo', resource: TAX };
  await call('fleet_lock', { agent_id: 'ada', resource: TAX, lease_seconds: 60 });
  clock.advance(25 * SECOND);
  clock.jump(480 * MINUTE);
  clock.advance(25 * SECOND);
  expect((await refusal('fleet_lock', wanted)).holder).toBe('ada');

  await close();
  clock.advance(480 * MINUTE);
  const next = await testFleet({ clock, home });
  expect((await next.refusal('fleet_lock', wanted)).holder).toBe('ada');
  clock.advance(20 * SECOND);
  expect((await next.call('fleet_lock', wanted)).agent_id).toBe('bo');
});

test('calls are written in batches, and an idle fleet writes nothing', async () => {
  const { call, clock, platform } = await testFleet();
  const writes = () => platform.userDb.prepare('SELECT total_changes()').pluck().get();
  await call('fleet_update', { agent_id: 'ada', status: 'idle' });
  const joined = writes();
  for (let step = 0; step < 5; step++) {
    clock.advance(SECOND);
    await call('get_settings', { agent_id: 'ada' });
  }
  expect(writes()).toBe(joined);

  clock.advance(MINUTE);
  const saved = writes();
  const lastCall = platform.userDb.prepare('SELECT last_call_at FROM fleet_agents').pluck().get();
  expect(Date.parse(lastCall)).toBe(clock.now() - MINUTE);
  clock.advance(30 * MINUTE);
  expect(writes()).toBe(saved);
});

test('only its holder or a person frees a lock, and signing off frees them all', async () => {
  const { call, refusal, noticesOf, state } = await testFleet();
  await call('fleet_lock', { agent_id: 'ada', resource: 'pay' });
  expect((await refusal('fleet_unlock', { agent_id: 'bo', resource: 'pay' })).holder).toBe('ada');
  expect((await refusal('fleet_unlock', { resource: 'other' })).fix).toContain('pay/**');
  await call('fleet_unlock', { resource: './pay/' });
  expect(await noticesOf('ada')).toEqual([expect.stringContaining('lost your lock on pay/**')]);

  await call('fleet_add_task', { title: 'Round tax' });
  await call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });
  await call('fleet_lock', { agent_id: 'ada', resource: TAX, branch: 'next' });
  await call('fleet_publish_intent', { agent_id: 'ada', touched: [TAX], intent: 'docs' });
  const { released, withdrawn } = await call('fleet_sign_off', { agent: 'ada' });
  expect([released.length, withdrawn.length]).toEqual([2, 1]);
  expect(await state()).toMatchObject({
    locks: [],
    tasks: [{ status: 'open', agent_id: null }],
    agents: [{ status: 'idle', task_id: null }],
  });
});
