// Nothing here may click, fill or focus: only keys reach the page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, type Page } from '@playwright/test';
import { playDemo } from './support/demo';
import { DAMAGED_HOME, scratchComputer, test } from './support/fixtures';
import { activate, goTo, tabTo } from './support/keyboard';
import { heading, linksIn, openSymbol, source } from './support/steps';

test('from first run to a connected agent', async ({ cairn }) => {
  cairn.write(cairn.folder, { '.cursor/mcp.json': '{}' });
  const { page } = await cairn.openApp();
  await tabTo(page.getByLabel('Folder path'));
  const cwd = cairn.project();
  await page.keyboard.type(`${cwd}\n`);
  await expect(page.getByText('2 files')).toBeVisible();

  await activate(page.getByRole('button', { name: 'Connect Cursor' }));
  await expect(page.getByRole('button', { name: 'Disconnect Cursor' })).toBeFocused();
  const config = JSON.parse(readFileSync(join(cairn.folder, '.cursor/mcp.json'), 'utf8'));
  const agent = new Client({ name: 'agent', version: '1' });
  await agent.connect(new StdioClientTransport({ ...config.mcpServers.cairn, cwd }));
  await agent.callTool({ name: 'find_symbol', arguments: { name: 'taxRate' } });
  await agent.close();

  await expect(page.getByText('An agent called find_symbol')).toBeVisible();
  await activate(page.getByRole('button', { name: 'See the answer here' }));
  await expect(heading(page)).toHaveText('taxRate');
});

test.describe('in a home that the demo has filled', () => {
  let cairn: ReturnType<typeof scratchComputer>;
  let page: Page;
  let root: string;

  test.beforeAll(async () => {
    cairn = scratchComputer();
    // This raises a kind of Inbox item that the demo does not.
    cairn.write(cairn.home, DAMAGED_HOME);
    ({ page } = await cairn.openApp());
    ({ root } = (await playDemo(cairn)).shop);
  });
  test.afterEach(() => expect(cairn.pageErrors.splice(0)).toEqual([]));
  test.afterAll(() => cairn.close());

  test('from the Map to the callers and source of a function', async () => {
    await goTo(page, 'Map');
    await tabTo(page.getByLabel('Find on the map'));
    await page.keyboard.type('cartTotal\n');
    const panel = page.getByRole('complementary', { name: 'Map as a list' });
    await expect(panel.getByRole('heading').first()).toHaveText('cartTotal');
    // The way there leads through the list of its links, which must not take the selection.
    await activate(page.getByRole('application'));

    await expect(heading(page)).toHaveText('cartTotal');
    await expect(source(page)).toContainText('cart.subtotal()');
    await page.keyboard.press('ArrowLeft');
    await expect(linksIn(page, 'Callers').and(page.locator(':focus'))).toBeVisible();
    await page.keyboard.press('Enter');
    await expect(source(page).locator('.marked')).toContainText('cartTotal(cart)');
    await tabTo(source(page));
  });

  test('clearing an Inbox that holds eight kinds of item', async () => {
    const waiting = async () => (await cairn.call('list_inbox')).results;
    await expect.poll(async () => (await waiting()).length).toBeGreaterThanOrEqual(8);
    const items = await waiting();
    await goTo(page, 'Inbox');

    for (const { label, item_id } of items) {
      const [first] = (await cairn.call('get_inbox_item', { item_id })).actions;
      const pane = page.getByRole('article', { name: label });
      await expect(pane.locator(`[aria-keyshortcuts="${first.key}"]`)).toBeEnabled();
      await page.keyboard.press(first.key);
      if (first.prompt) {
        await expect(pane.getByRole('textbox')).toBeFocused();
        await page.keyboard.type('Yes, they do\n');
      } else if (first.final) {
        await expect(pane.getByRole('alertdialog')).toBeFocused();
        await page.keyboard.press('Enter');
      }
      await expect(pane).toBeHidden();
    }
    await expect(page.getByText('Nothing needs you')).toBeVisible();
    expect(await waiting()).toEqual([]);
  });

  test('finding what was tried on a function, and restoring that version', async () => {
    await openSymbol(page, 'cartTotal');
    await tabTo(page.getByRole('radio', { name: 'Impact' }));
    const history = page.getByRole('radio', { name: 'History' });
    await expect(async () => {
      await page.keyboard.press('ArrowRight');
      expect(await history.isChecked()).toBe(true);
    }).toPass({ intervals: [0] });
    await activate(linksIn(page, 'Dead ends'));

    const episode = page.getByRole('region', { name: 'Episode' });
    await expect(episode.getByRole('note')).toContainText('Taxing each line');
    await expect(episode).toContainText('for (const line of cart.lines)');
    await page.keyboard.press('r');
    await activate(page.getByRole('button', { name: 'Write to file' }));
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(readFileSync(join(root, 'storefront/cart/total.ts'), 'utf8')).toContain('tax += taxOn');
  });
});
