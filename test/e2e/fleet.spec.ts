import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

test('agents arrive live, and a person assigns, unlocks and wakes', async ({ cairn }) => {
  const { page } = await cairn.openApp(cairn.project());
  const open = (name) => page.getByRole('navigation').getByRole('link', { name }).click();
  const list = (name) => page.getByRole('list', { name, exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const noticesOf = async (agent_id) =>
    JSON.stringify((await cairn.call('get_settings', { agent_id })).notices);
  await untilIndexed(page);
  await open('Fleet');
  await expect(page.getByText('No agent is at work in shop')).toBeVisible();

  await button('Add task').click();
  await page.getByLabel('Title').fill('Round <b>tax</b>');
  await page.keyboard.press('Enter');
  await expect(list('Tasks')).toContainText('Round <b>tax</b>');

  await cairn.call('fleet_claim', { agent_id: 'ada', task_id: 'T1' });
  await cairn.call('fleet_lock', { agent_id: 'ada', resource: 'c*.ts' });
  for (const agent_id of ['ada', 'bo']) {
    const intent = 'refactor/change_signature';
    const work = { agent_id, intent, touched: ['taxRate'], assignment: `Work of ${agent_id}` };
    await cairn.call('fleet_publish_intent', work);
    if (agent_id === 'bo') await cairn.call('fleet_record_episode', work);
  }
  await expect(list('Agents')).toContainText(/Work of ada.*Work of bo/);
  await expect(list('Contested')).toContainText(/Collision\s*taxRate/);

  await open('Map');
  await page.getByRole('radio', { name: 'Agent' }).check();
  await expect(list('Agents at work')).toContainText(/ada\s*2 files\s*bo\s*1 file/);

  const colourIn = (row, agent) =>
    row
      .filter({ hasText: agent })
      .locator('[style*=background]')
      .evaluate((swatch) => swatch.style.background);
  const onMap = list('Agents at work').getByRole('link');
  const colours = { ada: await colourIn(onMap, 'ada'), bo: await colourIn(onMap, 'bo') };
  expect(colours.ada).not.toBe(colours.bo);
  // The busier agent is now the one that joined later.
  for (let calls = 0; calls < 4; calls++) {
    await cairn.call('find_symbol', { agent_id: 'bo', name: 'taxRate' });
  }
  await open('Value');
  await page.getByRole('radio', { name: 'By agent' }).check();
  expect(await colourIn(page.getByRole('row'), 'bo')).toBe(colours.bo);
  await open('Fleet');

  await button('Edit T1').click();
  await page.getByLabel('Title').fill('Round the tax down');
  await page.getByRole('combobox', { name: 'For' }).selectOption('bo');
  await button('Save').click();
  await expect(list('Tasks')).toContainText(/Round the tax down.*bo/);
  await button('Unlock c*.ts').dblclick();
  await expect(list('Locks')).toBeHidden();
  await expect(page.getByRole('alert')).toBeHidden();
  await button('Edit T1').click();
  await button('Delete…').click();
  await button('Delete').click();
  await expect(list('Tasks')).toBeHidden();
  expect(await noticesOf('ada')).toMatch(/lost your lock on T1.*lost your lock on c\*\.ts/);

  const listener = createServer((_request, response) => response.end()).unref();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const wake_url = `http://127.0.0.1:${listener.address().port}/`;
  await cairn.call('fleet_update', { agent_id: 'bo', wake_url });
  await button('Wake bo').click();
  await expect(list('Agents')).toContainText('Its briefing was delivered.');
  listener.close();

  await list('Waiting')
    .getByRole('link', { name: /Settle.*collide/ })
    .click();
  await expect(heading(page)).toHaveText('Inbox');
  await expect(page.getByText('Work of ada')).toBeVisible();
  await page.keyboard.press('1');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  await open('Fleet');
  await expect(list('Decided')).toContainText(/taxRate\s*By you.*ada proceeds/);
  await expect(list('Contested')).toBeHidden();
});

test('sessions that have ended are not taken for none', async ({ cairn }) => {
  const shop = cairn.project();
  const { page } = await cairn.openApp(shop);
  await untilIndexed(page);
  await page.getByRole('navigation').getByRole('link', { name: 'Fleet' }).click();
  const session = { agent: 'claude', session_id: 'one', repo_id: shop };
  await cairn.call('run_hook', { ...session, event: 'prompt', prompt: 'Round the tax' });
  await expect(page.getByRole('list', { name: 'Live sessions' })).toContainText('Round the tax');
  await cairn.call('run_hook', { ...session, event: 'end' });
  await expect(page.getByText('It has had 1 session.')).toBeVisible();
  await page.getByRole('link', { name: 'See what they did' }).click();
  await expect(page.getByRole('article')).toContainText('Round the tax');
});
