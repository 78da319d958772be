import { expect, test } from 'vitest';
import { withWorktrees } from '../../code/breaks/worktrees';

async function twoSessions() {
  const shop = await withWorktrees(`
    //- tax.py
    def rate(land):
        return 1

    def rounding():
        return 2
    //- cart.py
    import tax

    def total():
        return tax.rate('de')
  `);
  const [ada, bo] = ['ada', 'bo'].map((name) => shop.sessionAt(shop.root, name));
  for (const session of [ada, bo]) await session.hook('start');
  return { ...shop, ada, bo };
}

test('saves in one checkout give classes A, B and C, each told once', async () => {
  const { ada, bo, call } = await twoSessions();
  await ada.save('tax.py', 'return 2', 'return 3');
  await ada.save('tax.py', '(land)', '(land, year=0)');
  expect(await bo.save('cart.py', /$/, '\ndef empty():\n    return 0\n')).toBe('');

  const edits = [{ path: 'tax.py', passages: ['return 3'] }];
  expect(await bo.hook('before-edit', { edits })).toContain(
    'claude-ada saved change on tax.py:rounding',
  );
  expect(await bo.save('tax.py', 'return 3', 'return 4')).toMatch(/Class B: claude-ada .*rounding/);
  expect(await ada.hook('after-shell')).toMatch(/Class B: claude-bo .*rounding/);
  expect(await bo.save('tax.py', 'return 4', 'return 5')).toBe('');
  expect(await bo.save('cart.py', "'de'", "'fr'")).toMatch(/Class B: .*by a call of tax.py:rate/);
  expect((await call('fleet_status')).pending_escalations).toBe(0);

  expect(await bo.save('tax.py', 'return 1', 'return 0')).toContain(
    'Class C conflict with claude-ada',
  );
  expect(await ada.hook('after-shell')).toContain('Class C conflict with claude-bo');
  expect(await bo.save('tax.py', 'return 0', 'return 9')).toBe('');
  expect(await call('fleet_status')).toMatchObject({ active_agents: 2, pending_escalations: 1 });
});

test('a claim counts against a declaration, leaves the saves to be recorded, and ends with its session', async () => {
  const { ada, bo, call } = await twoSessions();
  const classOf = async (touched) =>
    (await call('fleet_preflight', { agent_id: 'cy', touched: [touched], intent: 'bug_fix' }))
      .conflict_class;
  await ada.save('tax.py', '(land)', '(land, year=0)');
  await ada.save('tax.py', 'return 2', 'return 3');
  await ada.save('tax.py', 'return 3', 'return 2');
  expect([await classOf('rate'), await classOf('rounding')]).toEqual(['C', 'A']);
  await ada.hook('end');
  expect(await bo.save('tax.py', 'return 1', 'return 0')).toBe('');

  const { saves } = await call('fleet_record_episode', {
    agent_id: 'claude-bo',
    touched: ['rate'],
    intent: 'bug_fix',
  });
  expect(saves).toMatchObject([{ symbol: 'tax.py:rate' }]);
  expect((await call('fleet_status')).sessions).toMatchObject([
    { agent_id: 'claude-bo', branch: 'main' },
  ]);
});
