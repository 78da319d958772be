import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

test('Home explains a repository, and pauses, re-indexes and removes it', async ({ cairn }) => {
  const shop = cairn.project({ ...SHOP, 'blob.js': Buffer.from([1, 0, 0, 0, 2, 0, 0, 9]) });
  const { page } = await cairn.openApp(shop);
  const card = page.getByRole('article', { name: 'shop' });
  await untilIndexed(page);
  await expect(card.getByRole('list', { name: 'Languages' })).toContainText('TypeScript 2 files');
  await card.getByText('Skipped files').click();
  await expect(card.getByRole('list', { name: 'Skipped files' })).toContainText(
    /blob\.js.*binary/i,
  );

  await card.getByRole('button', { name: 'Pause watching' }).click();
  await expect(card).toContainText('Paused');
  cairn.write(shop, { 'mail.py': 'def send():\n    pass\n' });
  await card.getByRole('button', { name: 'Re-index' }).click();
  await expect(card).toContainText('Python');
  await expect(card).toContainText('Paused');
  await card.getByRole('button', { name: 'Resume watching' }).click();
  await untilIndexed(page);

  await card.getByRole('button', { name: 'Remove' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByText('No folders yet').first()).toBeVisible();
  expect(await cairn.call('list_indexed_repositories')).toMatchObject({ total: 0 });
});

test('a save appears in the activity, with links that outlast a restart', async ({ cairn }) => {
  const shop = cairn.project();
  const { app, page } = await cairn.openApp(shop);
  await untilIndexed(page);

  cairn.write(shop, { 'tax.ts': SHOP['tax.ts'].replace('0.2', '0.25') });
  const activity = page.getByRole('region', { name: 'Recent activity' });
  await expect(activity).toContainText('Saved tax.ts');
  await activity.getByRole('link', { name: 'taxRate' }).click();
  await expect(heading(page)).toHaveText('taxRate');

  await app.close();
  const again = (await cairn.openApp()).page;
  await again.getByRole('link', { name: 'Saved tax.ts' }).click();
  await expect(again.getByRole('region', { name: 'Episode' })).toContainText('0.25');
});
