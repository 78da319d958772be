import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { connect } from '../../../main/platform/database/connection';
import { moveRepository } from '../../homes/moving';
import { shopRepository } from '../../homes/shop';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { scratchHome, writeFiles } from '../../support/scratch';
import { ADD, FIX, MINUTE, REMOVE, replaceIn, shopFleet, SIGNATURE } from './support';

const VERIFY = 'auth.py:verify_token';

async function lockingFleet(options = {}) {
  const fleet = await shopFleet(options);
  const lock = (agent_id, resource, more = {}) =>
    fleet.call('fleet_lock', { agent_id, resource, ...more });
  const holderOf = (...given) =>
    lock(...given).then(
      ({ agent_id }) => agent_id,
      (error) => error.details.holder,
    );
  return { ...fleet, lock, holderOf };
}

test('a lock and an intent see each other, whichever comes first', async () => {
  const { lock, holderOf, publish } = await lockingFleet();
  const pairs = [
    ['C', 'auth.py', 'verify_token', SIGNATURE],
    ['C', 'verify_token', 'auth.py', REMOVE],
    ['C', 'Session', 'Session.save', REMOVE],
    ['B', 'api', 'login', FIX],
    ['B', 'README.md', '*.md', ADD],
    ['B', 'refund', 'pay.py:refund', ADD],
    ['B', 'save', 'User.save', FIX],
    ['B', 'pay', 'pay/tax.py', ADD],
    ['A', 'Session.save', 'Session.close', REMOVE],
    ['A', 'app/[id]/page.tsx', 'app/[slug]/page.tsx', REMOVE],
  ];
  for (const [index, [expected, locked, touched, intent]] of pairs.entries()) {
    const [first, second] = [{ branch: `lock ${index}` }, { branch: `intent ${index}` }];
    await lock('ann', locked, first);
    const { conflict_class, granted } = await publish('bob', touched, intent, first);
    await publish('bob', touched, intent, second);
    expect([locked, conflict_class, granted, await holderOf('ann', locked, second)]).toEqual(
      expected === 'A' ? [locked, 'A', true, 'ann'] : [locked, expected, false, 'bob'],
    );
  }
});

test('a symbol is one lock under every spelling, also in an export', async () => {
  const { lock, holderOf, call } = await lockingFleet();
  expect(await lock('ann', 'verify_token')).toMatchObject({ resource: VERIFY, kind: 'symbol' });
  await call('fleet_import', { state: await call('fleet_export') });
  for (const other of ['auth::verify_token', VERIFY, 'auth.py', '**/*.py']) {
    expect(await holderOf('bob', other)).toBe('ann');
  }
  expect(await holderOf('bob', 'expiry')).toBe('bob');
  await call('fleet_unlock', { agent_id: 'ann', resource: 'auth::verify_token' });
  expect(await holderOf('bob', 'verify_token')).toBe('bob');
});

test('the owner gets a lock in spite of later intents and past episodes', async () => {
  const { holderOf, publish, record } = await lockingFleet();
  await record('cy', 'expiry', FIX);
  await publish('ann', 'expiry', FIX);
  await publish('bob', 'expiry', SIGNATURE);
  expect([await holderOf('bob', 'expiry'), await holderOf('ann', 'expiry')]).toEqual([
    'ann',
    'ann',
  ]);
  expect((await publish('cy', 'expiry', FIX)).coordination).toMatchObject([
    { owner: 'ann', reason: 'has locked it' },
  ]);
});

test('a lock that has lapsed gives way to an intent, and its holder is told', async () => {
  const { lock, preflight, publish, notices, clock } = await lockingFleet();
  await lock('ann', 'auth.py', { lease_seconds: 60 });
  clock.advance(2 * MINUTE);
  expect((await preflight('bob', 'expiry', REMOVE)).conflict_class).toBe('A');
  expect((await publish('bob', 'expiry', REMOVE)).granted).toBe(true);
  expect(await notices('ann')).toMatchObject([{ kind: 'lock_lost' }]);
});

test('breaking what is locked opens an escalation, which unlocking settles', async () => {
  const { lock, record, call } = await lockingFleet();
  await lock('ann', 'auth.py');
  const { escalation_id, your_directive } = await record('bob', 'expiry', SIGNATURE);
  expect(your_directive).toBe('wait');
  await call('fleet_unlock', { agent_id: 'ann', resource: 'auth.py' });
  expect(await call('fleet_get_escalation', { escalation_id })).toMatchObject({
    status: 'auto_applied',
    winner: 'bob',
  });
});

test("the before-edit hook names a lock only where it lies, and its holder's saves raise nothing", async () => {
  const { lock, registry, root, preflight, notices } = await lockingFleet({ history: true });
  await lock('ann', 'expiry');
  const before = async (passage) => {
    const edits = [{ path: join(root, 'auth.py'), passages: [passage] }];
    const input = { event: 'before-edit', agent: 'claude', edits };
    return (await registry.call('run_hook', input, { transport: 'http', cwd: root })).result.text;
  };
  expect(await before('"secret"')).toBe('');
  expect(await before('86400')).toContain('ann holds a lock on auth.py:expiry');

  replaceIn(root, 'auth.py', '86400', '3600');
  await preflight('bob', 'home', FIX);
  expect(await notices('ann')).toEqual([]);
});

test('a crowded fleet sees a caller that was written a moment ago in another file', async () => {
  const { publish, root } = await shopFleet({ history: true });
  for (let agent = 0; agent < 10; agent++) await publish(`agent-${agent}`, 'Session', FIX);
  await publish('ann', 'pay.py', ADD);
  writeFiles(root, { 'pay.py': 'from auth import expiry\n\ndef due():\n    return expiry(1)\n' });
  expect(await publish('bob', 'expiry', SIGNATURE)).toMatchObject({
    conflict_class: 'B',
    blast_radius: { results: ['pay.py:due'] },
  });
});

test('while history is behind, an episode is refused and not judged by some of its saves', async () => {
  const { record, history, clock, call } = await shopFleet({ history: true });
  const stuck = vi.spyOn(history, 'caughtUp').mockReturnValue(new Promise(() => {}));
  const answer = record('ann', 'expiry', FIX).catch((error) => error.code);
  await vi.waitFor(() => expect(stuck).toHaveBeenCalled());
  clock.advance(MINUTE);
  expect(await answer).toBe('timed_out');
  stuck.mockRestore();
  expect((await call('fleet_get_node_state', { node: '**' })).recent_episodes).toEqual([]);
});

test('the locks, intents and escalations of format 12 still hold', async () => {
  const [home, root] = [scratchHome(), shopRepository()];
  cpSync(join(import.meta.dirname, '../../homes/format-12'), home.root, { recursive: true });
  moveRepository(home.root, '/projects/shop', root);
  const database = connect(home.userDatabase);
  const stored = database.prepare('SELECT * FROM fleet_locks').get();
  const insert = database.prepare(
    "INSERT INTO fleet_locks VALUES ('shop', '', 'path', ?, ?, ?, ?)",
  );
  insert.run('docs/**', 'agent-a', stored.acquired_at, 90);
  insert.run('rate', 'agent-a', stored.acquired_at, null);
  database.close();

  const { call } = await testEngine({ home, clock: fakeClock(Date.parse(stored.acquired_at)) });
  await call('index_directory', { path: root, wait: true });
  expect((await call('fleet_export')).locks).toMatchObject([
    { kind: 'task', resource: 'refunds', acquired_at: stored.acquired_at, lease_seconds: null },
    { kind: 'path', resource: 'docs/**', lease_seconds: 90 },
    { kind: 'path', resource: 'rate' },
  ]);
  for (const resource of ['refunds', 'docs/a.md', 'tax.py:rate', 'cart.py']) {
    await expect(call('fleet_lock', { agent_id: 'cy', resource })).rejects.toThrow('by agent-a');
  }
  expect((await call('fleet_get_escalation', { escalation_id: 'esc-1' })).agents).toMatchObject([
    { destructive: true },
    { destructive: true },
  ]);
});
