import { expect, test } from 'vitest';
import { writeFiles } from '../../support/scratch';
import { addWorktree, ADD, FIX, MINUTE, replaceIn, shopFleet, SIGNATURE } from './support';

const VERIFY = 'auth.py:verify_token';
const EXPIRY =
  'def expiry(days):\n    seconds = days * 86400\n    return max(seconds + 1, days, 60, 0)\n';

test('a changed signature makes an episode destructive, and the answer says so', async () => {
  const { publish, record, root } = await shopFleet({ history: true });
  await publish('ann', 'verify_token', FIX);
  replaceIn(root, 'auth.py', 'verify_token(token)', 'verify_token(token, scope)');

  const episode = await record('bob', 'verify_token', ADD);
  expect(episode).toMatchObject({ conflict_class: 'C', destructive: true, upgraded: true });
  expect(episode.note).toContain(`the signature of ${VERIFY} changed`);
  const [ann, bob] = episode.mediation_request.agents;
  expect(ann.diffs).toEqual([]);
  expect(bob.diffs[0].diff).toContain('+def verify_token(token, scope):');
});

test.each([
  ['removed', {}],
  ['moved', { 'times.py': EXPIRY }],
])('a symbol that was %s needs a person, whatever was declared', async (change, files) => {
  const { publish, record, root } = await shopFleet({ history: true });
  await publish('ann', 'expiry', FIX);
  replaceIn(root, 'auth.py', EXPIRY, '');
  writeFiles(root, files);

  expect(await record('bob', 'expiry', FIX)).toMatchObject({
    conflict_class: 'C',
    status: 'human_required',
    saves: [{ change }],
  });
});

test('a new body, a plain rename and a signature that was put back are not destructive', async () => {
  const { record, preflight, root } = await shopFleet({ history: true });
  replaceIn(root, 'auth.py', 'verify_token(token)', 'verify_token(token, scope)');
  await preflight('ann', 'verify_token', FIX);
  replaceIn(root, 'auth.py', 'verify_token(token, scope)', 'verify_token(token)');
  replaceIn(root, 'auth.py', '"secret"', '"other"');
  expect(await record('ann', 'verify_token', FIX)).toMatchObject({
    destructive: false,
    saves: [{ symbol: VERIFY, change: 'changed' }],
  });

  const local = '    def scaled(n):\n        return n\n';
  replaceIn(root, 'api/views.py', '    return "home"', `${local}    return "home"`);
  await record('ann', 'home', FIX);
  replaceIn(root, 'api/views.py', local, '');
  expect((await record('ann', 'home', FIX)).destructive).toBe(false);

  replaceIn(root, 'auth.py', 'def expiry', 'def lifetime');
  expect(await record('ann', 'auth::expiry', 'refactor/rename_symbol')).toMatchObject({
    destructive: false,
    touched: ['auth.py:expiry', 'auth.py:lifetime'],
  });
  replaceIn(root, 'auth.py', 'def lifetime(days)', 'async def span(days)');
  expect((await record('ann', 'span', 'refactor/rename_symbol')).destructive).toBe(true);
});

test('a save belongs to the first agent that records its symbol', async () => {
  const { record, root } = await shopFleet({ history: true });
  replaceIn(root, 'auth.py', 'def save(self)', 'def save(self, force)');
  replaceIn(root, 'auth.py', 'return 2', 'return 20');
  const savesOf = async (...call) => (await record(...call, FIX)).saves.map(({ symbol }) => symbol);

  expect(await savesOf('ann', 'Session.close')).toEqual(['auth.py:Session.close']);
  expect(await savesOf('bob', 'Session.save')).toEqual(['auth.py:Session.save']);
  expect(await savesOf('cy', 'auth.py')).toEqual([]);
  expect(await savesOf('bob', 'Session.save')).toEqual([]);
});

test('each agent gets the saves of its own worktree, and none is guessed', async () => {
  const { publish, record, preflight, root } = await shopFleet({ history: true });
  const [left, right] = [addWorktree(root, 'left'), addWorktree(root, 'right')];
  await publish('ann', 'verify_token', FIX, { repo_id: left });
  await preflight('bob', 'home', FIX, { repo_id: right });

  replaceIn(right, 'api/views.py', 'home(request)', 'home(request, page)');
  expect((await record('eve', 'home', FIX, { repo_id: 'shop' })).upgraded).toBe(true);

  replaceIn(left, 'auth.py', 'verify_token(token)', 'verify_token(token, scope)');
  expect((await record('cy', 'verify_token', FIX, { repo_id: 'shop' })).saves).toEqual([]);
  expect((await record('bob', 'verify_token', FIX, { repo_id: right })).saves).toEqual([]);
  expect((await record('ann', 'verify_token', FIX, { repo_id: 'shop' })).upgraded).toBe(true);

  for (const folder of [left, right]) replaceIn(folder, 'auth.py', '86400', `len("${folder}")`);
  expect((await record('dee', 'expiry', FIX, { repo_id: 'shop' })).saves).toEqual([]);
  expect((await record('dee', 'expiry', FIX, { branch: 'right' })).saves).toHaveLength(1);
});

test('saves that a hook named an agent for are its own, declared or not', async () => {
  const { publish, record, history, conflicts, call, root } = await shopFleet({ history: true });
  await publish('ann', 'expiry', FIX);
  replaceIn(root, 'auth.py', 'expiry(days)', 'expiry(days, hours)');
  await history.caughtUp({ root });
  history.attribute({ root, path: 'auth.py' }, 'bob');

  expect(await record('ann', 'expiry', FIX)).toMatchObject({
    saves: [],
    notices: [{ kind: 'undeclared_edit', text: expect.stringContaining('by bob') }],
  });
  const episode = await record('bob', 'home', FIX);
  expect(episode).toMatchObject({ conflict_class: 'C', reread: ['auth.py:expiry'] });

  const file = [{ kind: 'path', name: 'auth.py' }];
  expect(conflicts.claimsOn('shop', file, 'bob')).toMatchObject([{ agent_id: 'ann' }]);
  expect((await call('fleet_sign_off', { agent: 'ann' })).withdrawn).toHaveLength(1);
  expect(conflicts.claimsOn('shop', file, 'bob')).toEqual([]);
});

test('in a crowded fleet too, an episode sees the save of a moment ago', async () => {
  const { publish, record, root } = await shopFleet({ history: true });
  for (let agent = 0; agent < 10; agent++) await publish(`agent-${agent}`, 'Session', FIX);
  expect((await record('ann', 'Session.save', FIX)).conflict_class).toBe('B');

  replaceIn(root, 'auth.py', 'def save(self)', 'def save(self, force)');
  expect((await record('ann', 'Session.save', FIX)).conflict_class).toBe('C');
  writeFiles(root, { 'pay.py': 'def refund():\n    pass\n' });
  expect((await publish('ann', 'refund', ADD)).touched).toEqual(['pay.py:refund']);
});

test('a call that was just written to a symbol that is being broken is class B', async () => {
  const { publish, record, root } = await shopFleet({ history: true });
  await publish('ann', 'verify_token', SIGNATURE);
  replaceIn(root, 'api/views.py', 'return "home"', 'return verify_token("guest")');

  expect(await record('bob', 'home', ADD)).toMatchObject({
    conflict_class: 'B',
    overlaps: [{ agent_id: 'ann', relation: 'caller' }],
    reread: [VERIFY],
  });
});

test('the holder of a claim hears of an edit that nobody declared, but not of its own', async () => {
  const { publish, record, preflight, notices, root, clock, platform } = await shopFleet({
    history: true,
  });
  await publish('ann', ['verify_token', 'expiry'], FIX);
  const seeSaves = () => preflight('bob', 'home', FIX);

  replaceIn(root, 'auth.py', '"secret"', '"mine"');
  expect((await record('ann', 'verify_token', FIX)).notices).toBeUndefined();
  replaceIn(root, 'auth.py', 'return 2', 'return 20');
  await seeSaves();
  expect(await notices('ann')).toEqual([]);

  replaceIn(root, 'auth.py', '"mine"', '"whose"');
  await seeSaves();
  const told = { kind: 'undeclared_edit', text: expect.stringContaining(VERIFY) };
  expect(await notices('ann')).toMatchObject([told]);

  replaceIn(root, 'auth.py', '86400', '3600');
  await seeSaves();
  clock.advance(MINUTE);
  expect(platform.notices.take('ann')).toMatchObject([{ kind: 'undeclared_edit' }]);
});

test('a preflight shows the memories and dead ends of the symbols', async () => {
  const { preflight, call, text, root } = await shopFleet({ history: true });
  await call('remember', { text: 'Callers of `expiry` count on whole seconds.' });
  replaceIn(root, 'auth.py', '86400', '3600');
  await preflight('ann', 'expiry', FIX);
  replaceIn(root, 'auth.py', '3600', '86400');

  const { dead_ends, memories } = await preflight('bob', 'auth.py', FIX);
  expect(memories).toMatchObject([{ summary: expect.stringContaining('whole seconds') }]);
  expect(dead_ends).toMatchObject([{ diff: expect.stringContaining('3600') }]);
  expect(await text('fleet_preflight', { touched: ['expiry'] })).toContain('3600');
});

test('a wide glob shows the dead ends of its last files too', async () => {
  const { preflight, root } = await shopFleet({ history: true });
  const many = Array.from(
    { length: 250 },
    (_, index) => `def step${index}():\n    return ${index}\n`,
  );
  writeFiles(root, { 'a_steps.py': many.join('') });
  replaceIn(root, 'auth.py', '86400', '3600');
  await preflight('ann', 'expiry', FIX);
  replaceIn(root, 'auth.py', '3600', '86400');
  const { dead_ends } = await preflight('bob', ['a_steps.py', '**/*.py'], FIX);
  expect(dead_ends).toMatchObject([{ symbol_id: 'auth.py:expiry' }]);
});

test.each([
  ['points to it', (folder: string) => ({ repo_id: folder })],
  ['points to no worktree', () => ({})],
])('sees what was saved in a worktree before the first call, which %s', async (_, pointing) => {
  const fleet = await shopFleet({ history: true });
  const folder = addWorktree(fleet.root, 'late');
  replaceIn(folder, 'auth.py', 'verify_token(token)', 'verify_token(token, strict)');
  expect(await fleet.record('ada', 'verify_token', FIX, pointing(folder))).toMatchObject({
    upgraded: true,
    saves: [{ symbol: 'auth.py:verify_token', signature_changed: true }],
  });
});

test('the arguments that published an intent withdraw it, and no other', async () => {
  const fleet = await shopFleet();
  const declaration = { touched: ['expiry'], intent: FIX, assignment: 'Round up' };
  await fleet.publish('ada', 'expiry', FIX, declaration);
  expect((await fleet.withdraw('ada', { ...declaration, intent: 'docs' })).total).toBe(0);
  expect((await fleet.withdraw('ada', declaration)).total).toBe(1);
});
