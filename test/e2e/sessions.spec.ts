import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

test('a session is followed live, reviewed, undone and brought back', async ({ cairn }) => {
  const shop = cairn.project();
  const { page } = await cairn.openApp(shop);
  await untilIndexed(page);
  const read = (path: string) => readFileSync(join(shop, path), 'utf8');
  const hook = (event: string, input = {}) =>
    cairn.call('run_hook', { event, agent: 'claude', session_id: 'one', repo_id: shop, ...input });
  const renamed = SHOP['tax.ts'].replace('taxRate', 'vatRate');

  await hook('prompt', { prompt: 'Rename the tax rate' });
  await expect(page.getByRole('region', { name: 'At work' })).toContainText('Rename the tax rate');
  const edits = [{ path: 'tax.ts', passages: [] }];
  await hook('before-edit', { edits });
  cairn.write(shop, { 'tax.ts': renamed });
  await hook('after-edit', { edits });
  await hook('turn-end', { answer: 'It is called vatRate now.' });
  await page.getByRole('region', { name: 'Since you last looked' }).getByRole('link').click();
  await expect(heading(page)).toHaveText('Sessions');
  await expect(page.getByRole('region', { name: 'Turn 1' })).toContainText(
    /vatRate now.*function vatRate/s,
  );
  await expect(page.getByRole('region', { name: 'Left broken' })).toContainText('cart.ts:3');

  await hook('prompt', { prompt: 'Write it down' });
  cairn.write(shop, { 'NOTES.md': 'Renamed.\r\n' });
  await hook('after-shell', { command: { text: 'echo Renamed. > NOTES.md', exit_code: 0 } });
  await expect(page.getByRole('region', { name: 'Turn 2' })).toContainText(/NOTES\.md\s*added/);

  const dialog = page.getByRole('dialog');
  cairn.write(shop, { 'tax.ts': renamed.replace('vatRate', 'mine') });
  await page.getByRole('button', { name: 'Undo session' }).click();
  await expect(dialog.getByRole('alert')).toContainText('tax.ts, line 1');
  await expect(dialog.getByRole('button', { name: /^Write/ })).toBeDisabled();
  await page.keyboard.press('Escape');

  cairn.write(shop, { 'tax.ts': `${renamed}// Mine.\n` });
  await page.keyboard.press('u');
  await dialog.getByRole('button', { name: 'Write 2 files' }).click();
  await expect(page.getByText('Undone: turns 1, 2.')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Left broken' })).toBeHidden();
  expect(read('tax.ts')).toBe(`${SHOP['tax.ts']}// Mine.\n`);
  expect(existsSync(join(shop, 'NOTES.md'))).toBe(false);

  await page.getByRole('button', { name: 'Take back' }).click();
  await dialog.getByRole('button', { name: 'Write 2 files' }).click();
  await expect(page.getByRole('region', { name: 'Left broken' })).toBeVisible();
  expect(read('NOTES.md')).toBe('Renamed.\r\n');

  await page.getByRole('navigation').getByRole('link', { name: 'Home' }).click();
  await page.getByRole('link', { name: 'Saved tax.ts' }).last().click();
  await page.getByRole('link', { name: 'Asked: Rename the tax rate' }).click();
  await page.getByRole('button', { name: 'Forget' }).click();
  await dialog.getByRole('button', { name: 'Forget' }).click();
  await expect(page.getByText('No sessions yet')).toBeVisible();

  await page.getByRole('navigation').getByRole('link', { name: 'Get started' }).click();
  await expect(page.getByText(/Kept for 90 days/)).toBeVisible();
  await page.getByRole('button', { name: 'Import earlier sessions' }).click();
  await expect(page.getByText('Read 0 transcripts')).toBeVisible();
});
