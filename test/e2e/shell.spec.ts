import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

test('keys lead between views, which keep their repository and link to agents', async ({
  cairn,
}) => {
  const { page } = await cairn.openApp(cairn.project());
  const repository = page.getByRole('combobox', { name: 'Repository' });
  await untilIndexed(page);
  await cairn.call('index_directory', { path: cairn.project(SHOP, 'till'), wait: true });
  const agent = { agent_id: 'ada', repo_id: 'till' };
  await cairn.call('propose_plan', {
    ...agent,
    title: 'Tidy',
    size: 'medium',
    steps: [{ description: 'Sweep' }],
  });

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText(
    /Replay\s*G\s*R/,
  );
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.keyboard.type('gi');
  await expect(page.getByRole('button', { name: /Approve/ })).toBeVisible();
  // G and A lead nowhere, and that A must not approve the plan.
  await page.keyboard.type('ga');
  await page.getByRole('link', { name: 'Show ada' }).click();
  await expect(page.getByRole('complementary', { name: 'Agent' })).toContainText('propose_plan');
  expect((await cairn.call('list_plans')).results).toMatchObject([{ status: 'pending' }]);

  await page.keyboard.type('gt');
  await expect(heading(page)).toHaveText('Team');
  await expect(repository).toHaveValue('till');
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(heading(page)).toHaveText('Fleet');
});
