import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { untilIndexed } from './support/steps';
import { visit } from './support/views';

test('a new Inbox item raises a notification, which opens a window on it', async ({ cairn }) => {
  const { app, page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  // A virtual display has no service that shows notifications.
  await app.evaluate(({ Notification }) => {
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.shown = this;
    };
  });
  const body = () => app.evaluate(() => globalThis.shown?.body);
  await cairn.call('fleet_decide', { agent_id: 'agent-a', text: 'Which rate applies?' });
  await expect.poll(body).toContain('Which rate applies?');
  await page.close();
  await cairn.call('fleet_alert', { agent_id: 'agent-b', text: 'The build is red' });
  await expect.poll(body).toContain('The build is red');

  const opening = app.waitForEvent('window');
  await app.evaluate(() => globalThis.shown.emit('click'));
  await expect((await opening).getByRole('article')).toContainText('The build is red');
});

test('a connection that half fails says so, and can be taken back', async ({ cairn }) => {
  cairn.write(cairn.folder, { '.claude.json': '{ "mcpServers": ' });
  const { page } = await cairn.openApp();
  await visit(page, '#/settings?section=agents');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const checks = page.getByRole('list', { name: 'Checks' }).getByRole('listitem');
  const hooks = join(cairn.folder, '.claude/settings.json');

  await button('Connect Claude Code').click();
  await expect(page.getByText('Partly connected')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('was left alone');
  await expect(page.getByText("applies from the agent's next session")).toBeHidden();
  expect(existsSync(hooks)).toBe(true);
  await button('Check').click();
  await expect(checks.filter({ hasText: 'Claude Code' })).toContainText('Failed');

  await button('Disconnect Claude Code').click();
  await expect(page.getByText('Partly connected')).toBeHidden();
  await expect(checks).toHaveCount(0);
  expect(existsSync(hooks)).toBe(false);
});

test('Value counts real calls, and Settings resets, backs up and starts at login', async ({
  cairn,
}) => {
  const { page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  await visit(page, '#/value');
  await expect(page.getByText('No calls in 30 days')).toBeVisible();
  for (const name of ['taxRate', 'cartTotal']) await cairn.call('find_symbol', { name });
  await expect(
    page
      .getByRole('row', { name: /find_symbol/ })
      .getByRole('cell')
      .first(),
  ).toHaveText('2');
  await expect(page.getByRole('region', { name: 'Context' })).toContainText(
    'tokens more than grep',
  );

  await visit(page, '#/settings?section=limits');
  const largest = page.getByRole('textbox', { name: 'Largest source file' });
  await largest.fill('5');
  await largest.press('Enter');
  await page.getByRole('button', { name: 'Reset Largest source file to 10 MB' }).click();
  await expect(largest).toHaveValue('10');
  await expect(largest).toBeFocused();
  expect((await cairn.call('get_settings')).settings.max_file_bytes).toBe(10 * 1024 * 1024);

  await visit(page, '#/settings?section=backups');
  await page.getByRole('button', { name: 'Back up now' }).click();
  await expect(page.getByRole('button', { name: 'Restore…' })).toBeVisible();
  const [backup] = (await cairn.call('list_backups')).results;
  expect(statSync(backup.path).size).toBeGreaterThan(1000);

  // Elsewhere the entry is kept by the system, outside this test's home.
  if (process.platform !== 'linux') return;
  await visit(page, '#/settings?section=general');
  const entry = join(cairn.folder, '.config/autostart/cairn.desktop');
  const startAtLogin = page.getByRole('switch', { name: 'Start at login' });
  await startAtLogin.click();
  await expect.poll(() => existsSync(entry)).toBe(true);
  expect(readFileSync(entry, 'utf8')).toMatch(/^Exec=.*CAIRN_HOME=.*--hidden/m);
  await expect(startAtLogin).toBeChecked();
  await startAtLogin.click();
  await expect.poll(() => existsSync(entry)).toBe(false);
});
