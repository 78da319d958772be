import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { addFolderByPath, heading, linksIn, untilIndexed } from './support/steps';

test('a newcomer picks a folder, connects an agent and sees it work', async ({ cairn }) => {
  const { app, page } = await cairn.openApp();
  const cwd = cairn.project();
  await app.evaluate(({ dialog }, folder) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
  }, cwd);
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await expect(page.getByText('2 files')).toBeVisible();
  await expect(page.getByText("Waiting for an agent's first call")).toBeVisible();

  await page.getByText('Any other agent that speaks MCP').click();
  await page.getByRole('button', { name: 'Copy the configuration' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  const copied = JSON.parse(await app.evaluate(({ clipboard }) => clipboard.readText()));

  const agent = new Client({ name: 'agent', version: '1' });
  await agent.connect(new StdioClientTransport({ ...copied.mcpServers.cairn, cwd }));
  const answer = await agent.callTool({ name: 'find_symbol', arguments: { name: 'taxRate' } });
  await agent.close();
  expect(answer.content[0].text).toContain('tax.ts');
  await expect(page.getByText('An agent called find_symbol')).toBeVisible();

  await page.getByRole('button', { name: 'See the answer here' }).click();
  await expect(heading(page)).toHaveText('taxRate');
  await expect(linksIn(page, 'Callers')).toContainText(['cartTotal']);
});

test('a path that cannot be indexed says why, and a home folder asks first', async ({ cairn }) => {
  const shop = cairn.project();
  const { page } = await cairn.openApp();

  await addFolderByPath(page, join(shop, 'nowhere'));
  await expect(page.getByRole('alert')).toContainText('nowhere');
  await addFolderByPath(page, join(shop, 'tax.ts'));
  await expect(page.getByRole('alert')).toContainText('tax.ts');
  await addFolderByPath(page, cairn.folder);
  await expect(page.getByRole('button', { name: 'Index it anyway' })).toBeVisible();

  await addFolderByPath(page, ` "${shop}" `);
  await untilIndexed(page);
});

test('a folder without code does not finish the first step', async ({ cairn }) => {
  const { page } = await cairn.openApp();
  const step = page.getByRole('listitem').filter({ hasText: 'Add a folder' });
  await addFolderByPath(page, cairn.project({ 'notes.txt': 'Nothing yet.' }, 'empty'));
  await expect(step).toContainText('no source files');
  await expect(step).not.toContainText('Done');

  await addFolderByPath(page, cairn.project());
  await expect(step).toContainText('Done');
  await step.getByRole('button', { name: 'Remove' }).click();
  await expect(step).not.toContainText('empty');
});

test('a folder that is dropped on the window is indexed', async ({ cairn }) => {
  const { page } = await cairn.openApp();
  await expect(heading(page)).toHaveText('Get started');
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [cairn.project(SHOP, 'dropped')], dragOperationsMask: 1 };
  const drag = (type) => devTools.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });

  await drag('dragEnter');
  await drag('dragOver');
  await expect(page.getByText('Drop a folder to index it')).toBeVisible();
  await drag('drop');
  await expect(page.getByRole('link', { name: 'dropped' })).toBeVisible();
});
