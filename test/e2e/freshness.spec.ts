import { renameSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { heading, linksIn, openSymbol, untilIndexed } from './support/steps';
import { symbolAddress, visit } from './support/views';

const TILL = { 'drawer.ts': 'export function openDrawer() {}\n' };

const sidebar = (page: Page) => page.getByRole('navigation').getByRole('status');
const main = (page: Page) => page.getByRole('main');

async function openTwo(cairn) {
  const { page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  const till = cairn.project(TILL, 'till');
  await cairn.call('index_directory', { path: till, wait: true });
  return { page, till, symbol: await symbolAddress(cairn, 'symbol', 'openDrawer', 'till') };
}

test('one paused repository says so in the sidebar and in each of its views', async ({ cairn }) => {
  const { page, till, symbol } = await openTwo(cairn);
  await cairn.call('unwatch_directory', { path: till });
  cairn.write(till, { 'sale.ts': "import { openDrawer } from './drawer';\nopenDrawer();\n" });
  await expect(sidebar(page)).toHaveText('Paused: till');

  await visit(page, '#/map?repo=shop');
  await expect(main(page)).not.toContainText('Paused');
  const views = ['home', 'services', 'map', 'replay', 'fleet', 'team', 'brain'];
  const addresses = views.map((view) => `#/${view}?repo=till`);
  for (const address of [...addresses, symbol.replace('symbol', 'replay'), symbol]) {
    await visit(page, address);
    await expect(main(page).getByText('Paused: till.'), address).toBeVisible();
  }
  await expect(main(page)).toContainText('Unknown risk');

  await main(page).getByRole('button', { name: 'Resume' }).click();
  await expect(linksIn(page, 'Callers')).toContainText(['sale.ts']);
  await expect(main(page)).not.toContainText('Paused');
  await untilIndexed(page);
});

test('an index that was stopped says so, and is finished from the notice', async ({ cairn }) => {
  const { page } = await cairn.openApp();
  const files = Array.from({ length: 600 }, (_, n) => [`f${n}.py`, `def f${n}(): pass\n`]);
  await visit(page, '#/map');
  const path = cairn.project(Object.fromEntries(files));
  await cairn.call('cancel_job', {
    job_id: (await cairn.call('index_directory', { path })).job_id,
  });

  await expect(main(page)).toContainText('Partly indexed: shop.');
  await main(page).getByRole('button', { name: 'Finish indexing' }).click();
  await untilIndexed(page);
  await expect(main(page)).toContainText('600 files');
});

test('a missing folder is not taken for a missing symbol, and its return is seen', async ({
  cairn,
}) => {
  // Only the beat may notice the return.
  cairn.write(cairn.home, { 'settings.json': '{"port":0,"reconcile_interval_ms":600000}' });
  const { page, till, symbol } = await openTwo(cairn);
  await visit(page, symbol);

  renameSync(till, `${till}-away`);
  await expect(main(page)).toContainText('Folder missing: till.');
  await expect(main(page)).toContainText('has been moved or deleted');
  await expect(main(page)).not.toContainText('not in the graph');

  await visit(page, '#/settings');
  renameSync(`${till}-away`, till);
  await untilIndexed(page);
});

test('what was removed, deleted or renamed is no longer offered', async ({ cairn }) => {
  const { page, symbol } = await openTwo(cairn);
  await visit(page, symbol);
  await openSymbol(page, 'cartTotal');
  await openSymbol(page, 'taxRate');
  await cairn.call('remove_repository', { repo_id: 'till' });

  await visit(page, '#/map?repo=till');
  await expect(main(page)).toContainText(/Not indexed: till\..*This is shop\./);

  await visit(page, '#/home');
  await expect(linksIn(page, 'Most used symbols')).toContainText(['taxRate']);
  const renamed = Object.entries(SHOP).map(([path, text]) => [
    path,
    text.replaceAll('taxRate', 'vatRate'),
  ]);
  cairn.project(Object.fromEntries(renamed));
  await expect(linksIn(page, 'Most used symbols')).toContainText(['vatRate']);

  await visit(page, '#/symbol');
  const recent = page.getByRole('region', { name: 'Recent' }).getByRole('link');
  await expect(recent).toHaveText([/cartTotal/]);
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('cartTotal');
});
