import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testFleet } from './support';

async function busyFleet() {
  const fleet = await testFleet();
  await fleet.call('fleet_add_task', { title: 'Round tax' });
  await fleet.call('fleet_add_task', { title: 'Document it', after: 'T1' });
  await fleet.call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });
  await fleet.call('fleet_lock', { agent_id: 'bo', resource: 'pay/**' });
  await fleet.call('fleet_alert', { agent_id: 'bo', text: 'The build is red' });
  await fleet.call('fleet_decide', { agent_id: 'ada', text: 'Up or down?' });
  return fleet;
}

test('an export replaces the state of another home, until the repository is forgotten', async () => {
  const state = await (await busyFleet()).state();
  const next = await testFleet();
  await next.call('fleet_lock', { agent_id: 'cy', resource: 'pay/tax.ts' });
  await next.call('fleet_alert', { agent_id: 'cy', text: 'Replaced' });
  const replaced = await next.state();

  const { backup } = await next.call('fleet_import', { state });
  expect(await next.state()).toEqual(state);
  expect(JSON.parse(readFileSync(backup, 'utf8'))).toEqual(replaced);
  expect((await next.call('list_inbox')).total).toBe(2);
  expect(await next.noticesOf('cy')).toEqual([expect.stringContaining('lost your lock')]);
  expect((await next.refusal('fleet_claim', { agent_id: 'bo', task_id: 'T1' })).holder).toBe('ada');

  await next.call('remove_repository', { repo_id: 'project', forget: true });
  const rowsOf = (table) => next.platform.userDb.prepare(`SELECT * FROM fleet_${table}`).all();
  expect(['agents', 'tasks', 'work', 'messages', 'journal'].flatMap(rowsOf)).toEqual([]);
  expect(existsSync(backup)).toBe(false);
});

test('a damaged import says what is wrong, and changes nothing', async () => {
  const { state, refusal } = await busyFleet();
  const before = await state();
  const damages = [
    [(copy) => delete copy.tasks, /tasks/],
    [(copy) => (copy.version = 2), /version/],
    [(copy) => (copy.tasks[1].progress = 7), /tasks\[1\].progress/],
    [(copy) => (copy.agents[0].wake_url = 'http://example.invalid/'), /loopback/],
    [(copy) => copy.tasks.push(copy.tasks[0]), /T1 is listed twice/],
    [(copy) => (copy.tasks[0].after = 'T2'), /wait for each other/],
    [(copy) => copy.locks.shift(), /claimed without its lock/],
    [(copy) => copy.agents.pop(), /bo, who is not listed/],
    [(copy) => copy.locks.push({ ...copy.locks[1], resource: 'pay/a', agent_id: 'ada' }), /Two/],
  ];
  for (const [damage, expected] of damages) {
    const copy = structuredClone(before);
    damage(copy);
    expect((await refusal('fleet_import', { state: copy })).message).toMatch(expected);
  }
  expect((await refusal('fleet_import', { state: [] })).fix).toContain('{version: 1, agents');
  expect(await state()).toEqual(before);
});
