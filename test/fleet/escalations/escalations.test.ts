import { expect, test } from 'vitest';
import { addWorktree, FIX, MINUTE, REMOVE, replaceIn } from '../claims/support';
import { shopFleet, SIGNATURE } from '../claims/support';

/** Ann means to break `verify_token`, and Bob has edited it. */
async function collision({ intent = SIGNATURE, settings = {}, history = false } = {}) {
  const fleet = await shopFleet({ history });
  await fleet.set(settings);
  await fleet.publish('ann', 'verify_token', intent, { assignment: 'Add scopes' });
  const episode = await fleet.record('bob', 'verify_token', FIX, { assignment: 'Fix the check' });
  const { escalation_id } = episode;
  const ask = (name, input) => fleet.call(name, { escalation_id, ...input });
  return {
    ...fleet,
    episode,
    escalation_id,
    get: (agent_id, more = {}) => ask('fleet_get_escalation', { agent_id, ...more }),
    vote: (agent_id, verdict) => ask('fleet_submit_verdict', { agent_id, verdict }),
    resolve: (input) => ask('fleet_resolve_escalation', { resolution: 'Decided.', ...input }),
    inbox: async () => (await fleet.call('list_inbox')).results,
  };
}

const recommend = (winner) => ({ kind: 'recommend', winner, rationale: 'Why.', confidence: 0.8 });

test('one conflict has one escalation, which both parties hear of and a third may join', async () => {
  const { episode, escalation_id, record, notices, call, get } = await collision();
  expect(episode).toMatchObject({ status: 'awaiting_verdict', your_directive: 'wait' });
  expect(episode.mediation_request).toMatchObject({
    contested_symbols: ['auth.py:verify_token'],
    agents: [
      { agent_id: 'ann', assignment: 'Add scopes', destructive: true },
      { agent_id: 'bob', assignment: 'Fix the check', destructive: false },
    ],
  });
  expect(await notices('ann')).toMatchObject([{ text: expect.stringContaining(escalation_id) }]);

  expect(await record('ann', 'verify_token', SIGNATURE)).toMatchObject({ escalation_id });
  expect(await record('cy', 'auth.py', FIX)).toMatchObject({ escalation_id });
  expect((await get('cy')).parties).toEqual(['ann', 'bob', 'cy']);
  expect((await call('fleet_list_escalations')).total).toBe(1);
});

test('two agents that agree settle it, and an agent has one vote', async () => {
  const { vote, get, notices, inbox } = await collision();
  await vote('bob', recommend('bob'));
  expect((await vote('bob', recommend('ann'))).status).toBe('human_confirm');
  expect((await vote('judge', recommend('ann'))).status).toBe('auto_applied');

  expect(await get('bob')).toMatchObject({ your_directive: 'defer', winner: 'ann' });
  const proceed = { kind: 'directive', text: expect.stringContaining('directive: proceed') };
  expect((await notices('ann')).at(-1)).toMatchObject(proceed);
  expect(await inbox()).toEqual([]);
  await expect(vote('ann', recommend('bob'))).rejects.toMatchObject({ code: 'conflict' });
});

test('a decision also answers the work that follows from it, but not a new break', async () => {
  const { resolve, record, preflight, escalation_id } = await collision();
  await resolve({ winner: 'bob' });

  const again = await record('bob', 'verify_token', FIX);
  expect(again).toMatchObject({ escalation_id, your_directive: 'proceed' });
  expect((await preflight('cy', 'verify_token', FIX)).coordination[0].owner).toBe('bob');
  const defiant = await record('ann', 'verify_token', SIGNATURE);
  expect(defiant.escalation_id).not.toBe(escalation_id);
  expect(defiant.your_directive).toBe('wait');
});

test('the other side wins when one withdraws with no edit', async () => {
  const { withdraw, get } = await collision();
  await withdraw('ann');
  expect(await get('bob')).toMatchObject({ status: 'auto_applied', your_directive: 'proceed' });
});

test('a withdrawal settles nothing after a save that may be its own', async () => {
  const { withdraw, get, root } = await collision({ history: true });
  replaceIn(root, 'auth.py', 'verify_token(token)', 'verify_token(token, scope)');
  await withdraw('ann');
  expect((await get('bob')).status).toBe('awaiting_verdict');
});

test('it needs a person after ten minutes, and is settled when an unused intent expires', async () => {
  const { clock, get } = await collision();
  clock.advance(10 * MINUTE - 1);
  expect((await get('bob')).status).toBe('awaiting_verdict');
  clock.advance(1);
  expect((await get('bob')).status).toBe('human_required');
  clock.advance(5 * MINUTE);
  expect(await get('bob')).toMatchObject({ status: 'auto_applied', winner: 'bob' });
});

test('both proceed when their worktrees reach the same code', async () => {
  const { publish, record, call, root } = await shopFleet({ history: true });
  const other = { repo_id: addWorktree(root, 'other') };
  await publish('ann', 'expiry', SIGNATURE, other);
  replaceIn(other.repo_id, 'auth.py', '86400', '3600  # An hour.');
  replaceIn(root, 'auth.py', '86400', '3600');

  const { escalation_id, mediation_request } = await record('bob', 'expiry', FIX);
  expect(mediation_request.agents.map(({ diffs }) => diffs[0].recorded)).toEqual([false, true]);
  expect((await record('ann', 'expiry', SIGNATURE, other)).your_directive).toBe('proceed');
  const seen = await call('fleet_get_escalation', { escalation_id, agent_id: 'bob' });
  expect(seen).toMatchObject({ status: 'auto_applied', your_directive: 'proceed', winner: null });
});

test('a verdict on a removal is confirmed in the Inbox', async () => {
  const { vote, get, inbox, call } = await collision({ intent: REMOVE });
  await vote('ann', recommend('bob'));
  expect((await vote('bob', recommend('bob'))).status).toBe('human_confirm');

  const [{ item_id, title }] = await inbox();
  expect(title).toBe('ann and bob collide on verify_token');
  const { actions } = await call('get_inbox_item', { item_id });
  await call('settle_inbox_item', { item_id, action: actions[0].id });
  expect(await get('ann')).toMatchObject({ status: 'resolved', your_directive: 'defer' });
});

test('a long poll ends with the decision, or when its time is up', async () => {
  const { get, resolve, clock } = await collision();
  let early;
  void get('ann', { wait_seconds: 1 }).then((answer) => (early = answer));
  const waiting = get('bob', { wait_seconds: 600 });
  await expect.poll(() => (clock.advance(1000), early)).toMatchObject({ your_directive: 'wait' });

  await resolve({ resolution: 'Keep both.' });
  expect(await waiting).toMatchObject({ your_directive: 'review', resolution: 'Keep both.' });
});

test('with mediation off, it goes straight to a person', async () => {
  const { episode } = await collision({ settings: { fleet_mediation: false } });
  expect(episode.status).toBe('human_required');
  expect(episode).not.toHaveProperty('mediation_request');
});

test('a setting keeps decisions to the window, and the transport is noted', async () => {
  const { resolve, inbox, call, registry, get } = await collision({
    settings: { fleet_resolve_from: 'window' },
  });
  const choice = { item_id: (await inbox())[0].item_id, action: 'winner:ann' };
  await expect(resolve({})).rejects.toMatchObject({ code: 'forbidden' });
  await expect(call('settle_inbox_item', choice)).rejects.toMatchObject({ code: 'forbidden' });

  await registry.call('settle_inbox_item', choice, { transport: 'window' });
  expect(await get('ann')).toMatchObject({ resolved_via: 'window', your_directive: 'proceed' });
});

test('bad input names the valid form, and changes nothing', async () => {
  const { vote, resolve, get, call, inbox } = await collision();
  const before = await get(undefined);
  const asParty = { item_id: (await inbox())[0].item_id, action: 'winner:ann', agent_id: 'ann' };
  const refusals = [
    [() => vote('cy', recommend('cy')), 'invalid_params', 'one of ann, bob'],
    [() => vote('cy', { kind: 'veto' }), 'invalid_params', 'reconcile, recommend'],
    [() => vote('cy', { kind: 'reconcile' }), 'invalid_params', 'merge_plan'],
    [() => vote('cy', { ...recommend('ann'), confidence: 2 }), 'invalid_params', 'from 0 to 1'],
    [() => resolve({ winner: 'cy' }), 'invalid_params', 'one of ann, bob'],
    [() => resolve({ agent_id: 'ann', winner: 'ann' }), 'forbidden', 'fleet_submit_verdict'],
    [() => call('settle_inbox_item', asParty), 'forbidden', 'fleet_submit_verdict'],
    [() => get('ann', { escalation_id: 'esc-9' }), 'not_found', 'fleet_list_escalations'],
    [() => get('ann', { wait_seconds: -1 }), 'invalid_params', 'from 0 to 600'],
  ];
  for (const [attempt, code, fix] of refusals) {
    await expect(attempt()).rejects.toMatchObject({ code, fix: expect.stringContaining(fix) });
  }
  expect(await get(undefined)).toEqual(before);
});

test('what is decided is listed, and is contested again only by a new break', async () => {
  const { call, vote, record, escalation_id } = await collision();
  const activity = () => call('get_fleet_activity');
  expect(await activity()).toMatchObject({ contested: [{ conflict_class: 'C' }], decided: [] });

  await vote('bob', recommend('bob'));
  await vote('judge', recommend('bob'));
  expect(await activity()).toMatchObject({
    contested: [],
    decided: [{ escalation_id, resolved_via: 'referee', winner: 'bob' }],
  });

  await record('ann', 'verify_token', SIGNATURE);
  expect((await activity()).contested).toMatchObject([{ agents: ['ann', 'bob'] }]);
});
