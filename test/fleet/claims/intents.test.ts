import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADD, FIX, MINUTE, REMOVE, shopFleet, SIGNATURE } from './support';

const VERIFY = 'auth.py:verify_token';

test('reads `touched` through the graph', async () => {
  const { preflight, publish, root } = await shopFleet();
  const read = async (given) => (await preflight('a', given, FIX)).touched;
  const spellings = {
    verify_token: VERIFY,
    'auth::verify_token': VERIFY,
    'auth.verify_token': VERIFY,
    [join(root, VERIFY)]: VERIFY,
    'Session.save': 'auth.py:Session.save',
    './api/../auth.py': 'auth.py',
    'api\\views.py': 'api/views.py',
    'views.py': 'api/views.py',
    api: 'api/**',
    'api/*.py': 'api/*.py',
    'README.md': 'README.md',
    'NOTES.md': 'NOTES.md',
    'pay/tax.py': 'pay/tax.py',
    'auth::refresh': 'auth.py:refresh',
    'auth.py:refresh': 'auth.py:refresh',
    'views.py:logout': 'api/views.py:logout',
    'Session.renew': 'auth.py:Session.renew',
    'pay/tax.py:rate': 'pay/tax.py:rate',
    'tax::rate': 'tax::rate',
  };
  for (const [given, name] of Object.entries(spellings)) expect(await read(given)).toEqual([name]);

  const { unknown } = await preflight('a', ['expiry', 'auth::expiri', 'refund', 'NOTES.md'], FIX);
  expect(unknown).toEqual(['auth.py:expiri', 'refund']);

  await expect(read('save')).rejects.toMatchObject({ code: 'ambiguous', details: { total: 2 } });
  await publish('a', 'User.save', FIX);
  expect(await read('save')).toEqual(['api/models.py:User.save']);
});

test('gives each pair of intents its class, whoever speaks first', async () => {
  const { publish, record } = await shopFleet();
  const pairs = [
    ['A', ['verify_token', SIGNATURE], ['expiry', SIGNATURE]],
    ['A', ['Session.save', REMOVE], ['Session.close', FIX]],
    ['A', ['auth.py', ADD], ['auth::refresh', { test_add: {} }]],
    ['A', ['verify_token', FIX], ['login', FIX]],
    ['B', ['verify_token', FIX], ['auth::verify_token', ADD]],
    ['B', ['Session', 'refactor/rename_symbol'], ['Session.save', FIX]],
    ['B', ['verify_token', SIGNATURE], ['login', ADD]],
    ['B', ['verify_token', REMOVE], ['api/**', FIX]],
    ['B', ['refund', FIX], ['pay::refund', FIX]],
    ['C', ['verify_token', SIGNATURE], ['auth.py', { docs: {} }]],
    ['C', ['**/*.py', FIX], ['Session', 'refactor/move_symbol']],
    ['C', ['api', REMOVE], ['*/views.*', REMOVE]],
  ];
  let pools = 0;
  for (const [expected, ...pair] of pairs) {
    for (const [first, second] of [pair, pair.toReversed()]) {
      const pool = { branch: `pool ${pools++}` };
      await publish('first', ...first, pool);
      const { conflict_class, escalation_id } = await record('second', ...second, pool);
      expect([first, second, conflict_class]).toEqual([first, second, expected]);
      expect(escalation_id !== undefined).toBe(expected === 'C');
    }
  }
});

test('a preflight tells who is there and what calls it, and registers nothing', async () => {
  const { preflight, publish, call, text, notices } = await shopFleet();
  await publish('ann', 'verify_token', SIGNATURE, { assignment: 'Add scopes' });

  expect(await preflight('bob', 'auth.py', FIX)).toMatchObject({
    conflict_class: 'C',
    blast_radius: { results: ['api/views.py:login'], total: 1, files: ['api/views.py'] },
    overlaps: [{ agent_id: 'ann', assignment: 'Add scopes', destructive: true, symbols: [VERIFY] }],
    coordination: [{ symbol: VERIFY, owner: 'ann', agents: ['ann', 'bob'] }],
  });
  expect(await notices('ann')).toEqual([]);
  expect((await call('fleet_get_node_state', { node: 'auth.py' })).active_intents).toHaveLength(1);
  expect(await text('fleet_preflight', { touched: ['verify_token'] })).toContain(
    `C: ann intends refactor/change_signature (destructive) on ${VERIFY}: "Add scopes"`,
  );
});

test('of twenty agents that claim at once, one is granted and the rest learn who', async () => {
  const { publish } = await shopFleet();
  const agents = Array.from({ length: 20 }, (_, index) => `agent-${index}`);
  const answers = await Promise.all(agents.map((agent) => publish(agent, 'expiry', FIX)));

  const granted = agents.filter((_, index) => answers[index].granted);
  expect(granted).toHaveLength(1);
  const owners = answers.flatMap(({ coordination }) => coordination.map(({ owner }) => owner));
  expect(owners).toEqual(Array(19).fill(granted[0]));
  expect((await publish(granted[0], 'expiry', SIGNATURE)).granted).toBe(true);
});

test('pools never conflict, but warn of destructive work', async () => {
  const { publish, record } = await shopFleet();
  await publish('ann', 'verify_token', SIGNATURE, { branch: 'not checked out' });
  await publish('cy', 'verify_token', FIX, { branch: 'other' });

  expect(await record('bob', 'verify_token', FIX)).toMatchObject({
    conflict_class: 'A',
    overlaps: [],
    elsewhere: [{ agent_id: 'ann', branch: 'not checked out', symbols: [VERIFY] }],
  });
});

test('the earlier agent hears of an overlap, and readers of the code see the claim', async () => {
  const { publish, notices, call, text } = await shopFleet();
  await publish('ann', 'Session', FIX);
  await publish('bob', 'Session.save', FIX, { assignment: 'Retry saves' });

  const told = expect.stringMatching(/^Class B: bob intends .*Session.save: "Retry saves"/);
  expect(await notices('ann')).toMatchObject([{ kind: 'conflict', text: told }]);
  await publish('bob', 'Session.save', FIX);
  expect(await notices('ann')).toEqual([]);

  const context = await call('get_symbol_context', { symbol: 'Session.close' });
  expect(context.intents).toMatchObject([{ agent_id: 'ann', touched: ['auth.py:Session'] }]);
  expect(await text('get_symbol_context', { symbol: 'Session' })).toContain('bob intends bug_fix');
  expect((await call('get_symbol_context', { symbol: 'expiry' })).intents).toEqual([]);

  await publish('cy', 'api/', ADD);
  await publish('dee', 'verify_token', FIX);
  const claimantsFor = async (prompt) =>
    (await call('get_context', { prompt, agent_id: 'bob' })).intents.map((each) => each.agent_id);
  expect(await claimantsFor('Make Session.save quicker')).toEqual(['ann']);
  expect(await claimantsFor('Why does `login` not verify tokens?')).toEqual(['cy']);
  expect(await claimantsFor('Tidy ./api/models.py, then verify token')).toEqual(['cy', 'dee']);
  expect(await claimantsFor('Write the release notes')).toEqual([]);
});

test('an intent lives while its agent makes any call, and an episode for half an hour', async () => {
  const { publish, record, preflight, notices, clock } = await shopFleet();
  const classOn = async (symbol) => (await preflight('bob', symbol, FIX)).conflict_class;
  await publish('ann', 'verify_token', SIGNATURE);
  await record('cy', 'expiry', FIX);

  clock.advance(14 * MINUTE);
  await notices('ann');
  clock.advance(15 * MINUTE - 1);
  expect([await classOn('verify_token'), await classOn('expiry')]).toEqual(['C', 'B']);

  clock.advance(MINUTE + 1);
  expect(await notices('ann')).toMatchObject([{ kind: 'intent_expired' }]);
  expect([await classOn('verify_token'), await classOn('expiry')]).toEqual(['A', 'A']);
});

test('withdraws one intent, those on some symbols, or all', async () => {
  const { publish, withdraw } = await shopFleet();
  const { intent_id } = await publish('ann', 'verify_token', FIX);
  for (const symbol of ['expiry', 'login', 'home']) await publish('ann', symbol, FIX);

  expect((await withdraw('ann', { intent_id })).results).toMatchObject([{ touched: [VERIFY] }]);
  await expect(withdraw('ann', { intent_id })).rejects.toMatchObject({ code: 'not_found' });
  expect((await withdraw('ann', { touched: ['auth.py'] })).total).toBe(1);
  expect((await withdraw('ann')).total).toBe(2);
  expect((await withdraw('ann')).total).toBe(0);
});

test('a node tells its intents, its episodes and how often they collided', async () => {
  const { publish, record, call } = await shopFleet();
  await record('ann', 'Session.save', FIX);
  await record('bob', 'Session', FIX);
  await publish('cy', 'auth.py', ADD);

  expect(await call('fleet_get_node_state', { node: 'auth::Session::save' })).toMatchObject({
    active_intents: [{ agent_id: 'cy' }],
    recent_episodes: [{ agent_id: 'bob', conflict_class: 'B' }, { agent_id: 'ann' }],
    dominant_intent: 'bug_fix/logic_error',
    conflict_density: 0.5,
  });
});

test('bad input is refused, and leaves nothing behind', async () => {
  const { publish, record, withdraw, call } = await shopFleet();
  const refusals = [
    [() => publish('ann', 'expiry', { docs: {}, bug_fix: {} }), 'invalid_params'],
    [() => record('ann', 'expiry', undefined), 'invalid_params'],
    [() => publish('ann', [], FIX), 'invalid_params'],
    [() => publish('ann', ['expiry', '::'], FIX), 'invalid_params'],
    [() => publish('ann', ['expiry', 'a\0b'], FIX), 'invalid_params'],
    [() => publish('ann', ['expiry', '../other/a.py'], FIX), 'invalid_path'],
    [() => publish('ann', 'expiry', FIX, { repo_id: 'nowhere' }), 'not_indexed'],
    [() => withdraw('ann'), 'not_found'],
  ];
  for (const [attempt, code] of refusals) await expect(attempt()).rejects.toMatchObject({ code });
  expect(await call('fleet_get_node_state', { node: '**' })).toMatchObject({
    active_intents: [],
    recent_episodes: [],
  });
});

test('forgetting a repository erases its intents, episodes and escalations', async () => {
  const { publish, record, call, root } = await shopFleet();
  await publish('ann', 'expiry', SIGNATURE);
  await record('bob', 'expiry', FIX);

  await call('remove_repository', { repo_id: 'shop', forget: true });
  await call('index_directory', { path: root, wait: true, embed: false });
  expect((await call('fleet_list_escalations', { status: 'all' })).total).toBe(0);
  expect((await record('cy', 'expiry', FIX)).conflict_class).toBe('A');
});
