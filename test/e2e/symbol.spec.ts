import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { addFolderByPath, heading, linksIn, openSymbol, source } from './support/steps';
import { untilIndexed } from './support/steps';

test('add a folder, open a symbol, and see saves arrive', async ({ cairn }) => {
  const shop = cairn.project();
  const { page } = await cairn.openApp();
  await addFolderByPath(page, shop);
  await untilIndexed(page);

  await openSymbol(page, 'taxRate');
  await expect(linksIn(page, 'Callers')).toContainText(['cartTotal']);
  await expect(source(page)).toContainText('return 0.2;');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('risk');

  const quote = 'export function quote() {\n  return taxRate();\n}\n';
  cairn.write(shop, { 'tax.ts': SHOP['tax.ts'].replace('0.2', '0.25') + quote });
  await expect(source(page)).toContainText('return 0.25;');
  await expect(linksIn(page, 'Callers')).toContainText(['cartTotal', 'quote']);

  cairn.write(shop, { 'bill.html': '<h1>Bill</h1>\n<p>{{ taxRate() }}</p>\n' });
  await expect(page.getByLabel('Mentions')).toContainText(/bill\.html:2\s*<p>{{ taxRate/);

  cairn.write(shop, { 'tax.ts': SHOP['tax.ts'].replace('taxRate', 'taxRates') });
  await expect(page.getByText('This symbol is not in the graph')).toBeVisible();
  cairn.write(shop, SHOP);
  await expect(heading(page)).toHaveText('taxRate');
});

test('a renamed function is not called safe while its old callers are broken', async ({
  cairn,
}) => {
  const shop = cairn.project();
  const { page } = await cairn.openApp(shop);
  await untilIndexed(page);
  cairn.write(shop, { 'tax.ts': SHOP['tax.ts'].replace('taxRate', 'vatRate') });
  await expect(page.getByRole('list', { name: 'Broken now' }).getByRole('listitem')).toHaveText([
    /taxRate was renamed to vatRate.*cart\.ts:1.*cart\.ts:3/s,
  ]);

  await openSymbol(page, 'vatRate');
  await expect(page.getByRole('region', { name: 'Relations' })).toContainText('Only broken uses');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Unknown risk');
});

test('the keyboard walks the graph, and back and forward retrace the walk', async ({ cairn }) => {
  const { page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  await openSymbol(page, 'taxRate');

  await page.keyboard.press('ArrowLeft');
  await expect(linksIn(page, 'Callers')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('cartTotal');
  await expect(source(page).locator('.marked')).toContainText('taxRate()');

  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+[' : 'Alt+ArrowLeft');
  await expect(heading(page)).toHaveText('taxRate');
  await page.getByRole('button', { name: 'Forward' }).click();
  await expect(heading(page)).toHaveText('cartTotal');
  await expect(page.getByRole('button', { name: 'Forward' })).toBeDisabled();

  await source(page).getByRole('link', { name: 'taxRate' }).click();
  await expect(heading(page)).toHaveText('taxRate');
});

test('a guess is drawn dashed, and the list says so in words', async ({ cairn }) => {
  const code = [
    'class Ledger:',
    '    def settle_up(self): pass',
    'def sure(): Ledger().settle_up()',
    'def unsure(thing): thing.settle_up()',
  ];
  const { page } = await cairn.openApp(cairn.project({ 'books.py': code.join('\n') }));
  await untilIndexed(page);
  await openSymbol(page, 'settle_up');

  const dashes = await page
    .locator('.links .line')
    .evaluateAll((lines) => lines.map((line) => getComputedStyle(line).strokeDasharray !== 'none'));
  expect(dashes).toEqual([false, true]);
  await page.getByRole('radio', { name: 'List' }).check();
  await expect(linksIn(page, 'Callers and Callees')).toHaveText([
    /sure.*books\.py:3\s+Confirmed/,
    /unsure.*books\.py:4\s+Possible/,
  ]);
});

test('5,000 callers with long names keep the page small and the layout whole', async ({
  cairn,
}) => {
  const tail = 'x'.repeat(300);
  const callers = Array.from({ length: 5000 }, (_, n) => `def caller_${n}_${tail}():\n  hub()\n`);
  const { app, page } = await cairn.openApp(
    cairn.project({ 'hub.py': `def hub(): pass\n${callers.join('')}` }),
  );
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(900, 600));
  await untilIndexed(page);
  await openSymbol(page, 'hub');

  await expect(page.getByRole('heading', { name: 'Callers 5,000' })).toBeVisible();
  expect(await linksIn(page, 'Callers').count()).toBeLessThan(50);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('End');
  await expect(page.locator(':focus')).toContainText('caller_4999_');
  await expect(page.locator(':focus')).toBeInViewport();

  await page.getByLabel('Filter').fill('caller_1234_');
  await linksIn(page, 'Callers').click();
  await expect(heading(page)).toContainText('caller_1234_');
  await expect(page.getByRole('button', { name: 'Open in editor' })).toBeInViewport({ ratio: 1 });
  await expect(linksIn(page, 'Callees')).toBeInViewport();
});

test('markup in code stays text, and the palette finds and previews it', async ({ cairn }) => {
  const markup = '<img src="none" onerror="document.title = 1"> &amp;';
  const code = `export function banner() {\n  return '${markup}';\n}\n`;
  const { page } = await cairn.openApp(cairn.project({ 'banner.ts': code }));
  await untilIndexed(page);

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('onerror');
  await expect(page.getByRole('option', { selected: true })).toContainText('banner');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(markup);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('banner');
  await expect(source(page)).toContainText(markup);
  await expect(page.locator('img')).toHaveCount(0);
});

test('Open in editor hands the system the address that editor_url describes', async ({ cairn }) => {
  const shop = cairn.project();
  const { app, page } = await cairn.openApp(shop);
  await untilIndexed(page);
  await cairn.call('update_settings', { settings: { editor_url: 'quill://{path}#{line}' } });
  await openSymbol(page, 'cartTotal');

  await page.getByRole('button', { name: 'Open in editor' }).click();
  await expect(page.getByRole('alert')).toContainText('No application on this computer opens');

  await app.evaluate(({ app, shell }) => {
    app.getApplicationNameForProtocol = () => 'Quill';
    shell.openExternal = async (url) => void (globalThis.opened = url);
  });
  await page.getByRole('button', { name: 'Open in editor' }).click();
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toBe(`quill://${shop}/cart.ts#2`);
});
