import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wakeUrl } from '../../../main/fleet/wake-url';
import { postWake } from '../../../main/fleet/agents/waking';
import { fakeClock } from '../../support/fake-clock';
import { MINUTE, testFleet, wakeServer } from './support';

test('the regular check flags agents, then tasks, then frees locks, and logs it all', async () => {
  const { call, clock, state, noticesOf, home } = await testFleet();
  await call('fleet_add_task', { title: 'Round tax' });
  await call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });
  await call('fleet_update', { agent_id: 'bo', status: 'idle' });
  const flags = (records) => records.map(({ stalled_at }) => stalled_at !== null);

  clock.jump(600 * MINUTE);
  clock.advance(14 * MINUTE);
  expect(flags((await state()).agents)).toEqual([false, false]);
  clock.advance(6 * MINUTE);
  expect(flags((await state()).agents)).toEqual([true, false]);
  expect(flags((await state()).tasks)).toEqual([false]);
  clock.advance(15 * MINUTE);
  expect(flags((await state()).tasks)).toEqual([true]);
  clock.advance(90 * MINUTE);
  expect(await state()).toMatchObject({ locks: [], tasks: [{ status: 'open' }] });

  expect((await noticesOf('ada')).join()).toMatch(
    /no progress for 30 minutes.*lost your lock on T1/,
  );
  expect(flags((await state()).agents)).toEqual([false, false]);
  expect(readFileSync(home.log, 'utf8')).toMatch(/ada stalled[^]*T1 has made no[^]*ada lost T1/);
});

test('detecting only reports, and waking sends the briefing and backs off', async () => {
  const { call, clock, state } = await testFleet();
  const { url, requests } = await wakeServer();
  await call('update_settings', { settings: { fleet_agent_stall_ms: MINUTE } });
  await call('fleet_update', { agent_id: 'ada', status: 'active', wake_url: url });
  await call('fleet_lock', { agent_id: 'ada', resource: 'pay', lease_seconds: 60 });
  clock.advance(2 * MINUTE);

  const before = await state();
  expect(await call('fleet_detect_stalls')).toMatchObject({
    stalled_agents: [{ agent_id: 'ada', silent_seconds: 120 }],
    expired_locks: [{ resource: 'pay/**' }],
    woken: [],
  });
  expect([await state(), requests]).toEqual([before, []]);

  const wake = async () => (await call('fleet_detect_stalls', { auto_wake: true })).woken;
  expect(await wake()).toEqual([{ agent_id: 'ada', delivered: true, error: null }]);
  expect(requests).toMatchObject([{ method: 'POST', path: '/wake', body: { agent_id: 'ada' } }]);
  expect(requests[0].body.briefing).toContain('You are ada');
  expect(await wake()).toEqual([]);

  const attemptsAfter = async (minutes) => {
    clock.advance(minutes * MINUTE);
    return (await state()).agents[0].wake_attempts;
  };
  expect([await attemptsAfter(8), await attemptsAfter(5)]).toEqual([1, 2]);
  await expect.poll(() => requests.length).toBe(2);
  expect([await attemptsAfter(15), await attemptsAfter(5)]).toEqual([2, 3]);
  await call('get_settings', { agent_id: 'ada' });
  expect(await attemptsAfter(0)).toBe(0);
});

test('an agent leaves after a week of silence, unless work waits for it', async () => {
  const { call, clock, state } = await testFleet();
  const day = 24 * 60 * MINUTE;
  await call('update_settings', { settings: { fleet_check_interval_ms: day } });
  await call('fleet_update', { agent_id: 'ada', status: 'idle' });
  await call('fleet_add_task', { title: 'Round tax', for: 'bo' });
  clock.advance(6 * day);
  expect((await state()).agents).toHaveLength(2);
  clock.advance(day);
  expect((await state()).agents).toMatchObject([{ agent_id: 'bo' }]);
});

test('a wake URL is judged by its text, and must be plainly on loopback', () => {
  const accepted = (urls) => urls.filter((url) => wakeUrl.safeParse(url).success);
  const local = ['http://127.0.0.1:9/a', 'http://localhost:9', 'http://[::1]:9/'];
  expect(accepted(local)).toEqual(local);
  const others = [
    'http://example.invalid/wake',
    'http://127.0.0.1.example.invalid/',
    'http://127.0.0.1@example.invalid/',
    'http://192.0.2.1/',
    'file:///wake',
    'wake',
  ];
  expect(accepted(others)).toEqual([]);
});

test('a refused wake URL is not stored, and setting one makes no request', async () => {
  const { call, refusal, state } = await testFleet();
  const { url, requests } = await wakeServer();
  await call('fleet_update', { agent_id: 'ada', wake_url: url });
  const withUser = url.replace('//', '//someone@');
  const { fix } = await refusal('fleet_update', { agent_id: 'ada', wake_url: withUser });
  expect(fix).toContain('loopback');
  expect([(await state()).agents[0].wake_url, requests]).toEqual([url, []]);
  expect((await call('fleet_update', { agent_id: 'ada', wake_url: '' })).wake_url).toBeNull();
});

test('waking follows no redirect, uses no proxy, and gives up on silence', async () => {
  const clock = fakeClock();
  const post = (url) => postWake(url, {}, clock, new AbortController().signal);
  const other = await wakeServer();
  vi.stubEnv('http_proxy', other.url).stubEnv('NODE_USE_ENV_PROXY', '1');
  onTestFinished(() => void vi.unstubAllEnvs());
  const moved = await wakeServer((response) =>
    response.writeHead(307, { location: other.url }).end(),
  );
  expect(await post(moved.url)).toContain('redirects are not followed');
  expect([moved.requests.length, other.requests.length]).toEqual([1, 0]);
  expect(await post(`http://localhost:${other.port}/`)).toBeNull();

  const silent = await wakeServer(() => clock.advance(MINUTE));
  expect(await post(silent.url)).toBe('it did not answer in time');
});

test('a stalled agent is in the Inbox for as long as it keeps work from others', async () => {
  const { call, clock, state, noticesOf } = await testFleet();
  const waiting = async () => (await call('list_inbox')).results;
  await call('fleet_add_task', { title: 'Round tax' });
  await call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });
  await call('fleet_lock', { agent_id: 'bo', resource: 'pay' });
  await call('fleet_update', { agent_id: 'cy', status: 'active' });
  clock.advance(20 * MINUTE);
  expect((await waiting()).map(({ key }) => key.split('/')[1])).toEqual(['ada', 'bo']);

  await noticesOf('bo');
  clock.advance(MINUTE);
  const [{ item_id }, ...others] = await waiting();
  expect(others).toEqual([]);
  expect((await call('get_inbox_item', { item_id })).blocks[1].items).toEqual(['T1: Round tax']);

  await call('settle_inbox_item', { item_id, action: 'wait' });
  clock.advance(5 * MINUTE);
  expect(await waiting()).toEqual([]);
  await call('undo_inbox_item', { item_id });
  await call('settle_inbox_item', { item_id, action: 'release' });
  expect(await state()).toMatchObject({ locks: [{ agent_id: 'bo' }], tasks: [{ status: 'open' }] });
  expect((await noticesOf('ada')).join()).toContain('lost your lock on T1');
});
