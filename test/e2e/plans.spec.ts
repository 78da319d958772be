import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { untilIndexed } from './support/steps';

test('a plan is edited in words and approved in the Inbox, and its agent is told', async ({
  cairn,
}) => {
  const { page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  const agent = { agent_id: 'builder' };
  const { plan_id } = await cairn.call('propose_plan', {
    ...agent,
    title: 'Tax by country',
    size: 'medium',
    steps: [
      { description: 'Give taxRate a country', files: ['tax.ts'], verify: 'npm test' },
      { description: 'Rename cartTotal', files: ['cart.ts'] },
      { description: 'Fetch the rates at each call', files: ['tax.ts'] },
    ],
  });
  await page.getByRole('navigation').getByRole('link', { name: /Inbox/ }).click();
  const steps = page.getByRole('main').locator('ol > li');
  await expect(steps).toHaveCount(3);

  await page.keyboard.press('r');
  await page.keyboard.type('skip 9\n');
  await expect(page.getByText('There is no step 9')).toBeVisible();
  await expect(page.getByRole('textbox')).toHaveValue('skip 9');
  await page.getByRole('textbox').fill('skip 2, for step 3, read the rates from a table');
  await page.keyboard.press('Enter');
  await expect(steps).toHaveText([/^Give taxRate a country/, /^read the rates from a table/]);
  expect((await cairn.call('get_plan', { plan_id })).status).toBe('pending');

  await page.getByRole('button', { name: /Approve/ }).dblclick();
  await expect(page.getByRole('alertdialog', { name: 'Approve' })).toBeVisible();
  await page.getByRole('button', { name: /Approve/ }).click();
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  expect(await cairn.call('get_plan', { plan_id, ...agent })).toMatchObject({
    status: 'approved',
    steps: { length: 2 },
    answers: [{ door: 'window' }, { door: 'window' }, { door: 'window' }],
    notices: [{ kind: 'plan_approved' }],
  });
});
