import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { addFolderByPath, heading, openSymbol, source, untilIndexed } from './support/steps';

test('a browser signs in, follows saves, and recovers when the engine restarts', async ({
  cairn,
}) => {
  const shop = cairn.project();
  const server = await cairn.serve();
  const { port } = cairn.serverInfo();
  const page = await cairn.openBrowser(server.signInUrl);

  await expect(heading(page)).toHaveText('Get started');
  expect(page.url()).not.toContain('token');
  await expect(page.getByRole('button', { name: 'Choose a folder' })).toHaveCount(0);
  await addFolderByPath(page, shop);
  await untilIndexed(page);
  await openSymbol(page, 'taxRate');
  cairn.write(shop, { 'tax.ts': SHOP['tax.ts'].replace('0.2', '0.3') });
  await expect(source(page)).toContainText('0.3');

  await page.reload();
  await expect(source(page)).toContainText('0.3');

  await server.stop();
  await expect(page.getByText('Cairn is not answering.')).toBeVisible();
  await expect(source(page)).toContainText('0.3');
  cairn.write(shop, { 'tax.ts': SHOP['tax.ts'].replace('0.2', '0.4') });
  await cairn.serve(port);
  await expect(source(page)).toContainText('0.4');
  await expect(page.getByText('Cairn is not answering.')).toBeHidden();
});

test('without the right token a browser is signed out, until it is given the link', async ({
  cairn,
}) => {
  const { signInUrl } = await cairn.serve();
  const page = await cairn.openBrowser(new URL(signInUrl).origin);
  const field = page.getByLabel('Sign-in link or token');

  await field.fill('mistyped');
  await field.press('Enter');
  await expect(page.getByRole('alert')).toContainText('That token was refused');

  await page.evaluate((url) => location.assign(url), signInUrl);
  await expect(heading(page)).toHaveText('Get started');
  expect(page.url()).not.toContain('token');
});
