import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { indexedProject } from '../support/engine';
import { writeFiles } from '../support/scratch';

const SECRET = 'plumtree4821';

test('forgotten code is gone from reviews, notices and escalations too', async () => {
  const project = await indexedProject({ 'auth.py': 'def login():\n    return 1\n' });
  const { call, text, root, platform, history } = project;
  async function save(value: string) {
    writeFiles(root, { 'auth.py': `def login():\n    return ${value}\n` });
    await call('get_timeline', { symbol: 'login' });
  }
  const work = { touched: ['login'], intent: 'cleanup/dead_code' };

  await save(`"${SECRET}"`);
  await call('remember', { text: 'The `login` check is slow.' });
  await call('fleet_record_episode', { ...work, agent_id: 'ada' });
  await call('fleet_record_episode', { ...work, agent_id: 'bob' });
  expect(await text('fleet_get_escalation', { escalation_id: 'esc-1' })).toContain(SECRET);
  await save('1');
  await call('annotate_episode', { symbol: 'login', reason: `It holds ${SECRET}.` });
  await save(`"${SECRET}"`);
  history.attribute({ root, path: 'auth.py' }, 'cy');
  expect(platform.notices.areWaitingFor('cy')).toBe(true);
  await save('2');
  const review = () => platform.inbox.list('open').find(({ kind }) => kind === 'stale_anchor');
  await expect.poll(review).toBeDefined();
  const { item_id } = await platform.inbox.settle(review().item_id, {
    action: 'confirm',
    text: '',
  });

  await call('forget_history', { symbol: 'login' });
  expect(readFileSync(platform.userDb.name).includes(SECRET)).toBe(false);
  expect(await text('fleet_get_escalation', { escalation_id: 'esc-1' })).not.toContain(SECRET);
  expect(await platform.inbox.undo(item_id)).toMatchObject({ status: 'open' });
});
