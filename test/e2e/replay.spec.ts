import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { heading, openSymbol, untilIndexed } from './support/steps';

const tax = (rate: string) => `export function taxRate(): number {\n  return ${rate};\n}\n`;

test('saves arrive in the feed, and one is played, annotated and restored', async ({ cairn }) => {
  const root = cairn.project();
  const { page } = await cairn.openApp(root);
  await untilIndexed(page);
  await page.getByRole('navigation').getByRole('link', { name: 'Replay' }).click();
  await expect(page.getByText('Nothing has happened in shop yet')).toBeVisible();

  const episode = page.getByRole('region', { name: 'Episode' });
  for (const rate of ['0.21', '0.22', '0.21', '0.23']) {
    cairn.write(root, { 'tax.ts': tax(rate) });
    await expect(episode.locator('.row.added')).toContainText(`return ${rate};`);
  }
  await episode.getByRole('link', { name: 'taxRate' }).click();
  await expect(heading(page)).toHaveText('taxRate');

  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await expect(timeline.locator('.arc')).toHaveCount(1);
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(episode.locator('.row.added')).toContainText('0.22');
  await page.getByRole('button', { name: 'Pause' }).click();
  await timeline.press('End');
  await timeline.press('ArrowLeft');
  await expect(timeline).toHaveAttribute('aria-valuetext', /^Reverted/);
  await timeline.press('ArrowLeft');

  await timeline.press('a');
  await page.getByLabel('Reason').fill('Too <b>high</b> for books');
  await page.getByLabel('Reason').press('Enter');
  await expect(episode.getByRole('note')).toHaveText('Too <b>high</b> for books');
  await episode.getByRole('button', { name: 'Remove the annotation' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(episode.getByRole('note')).toBeHidden();

  await episode.getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByRole('dialog').locator('.row.removed')).toContainText('0.23');
  await page.getByRole('button', { name: 'Write to file' }).click();
  await expect(timeline.locator('.arc')).toHaveCount(2);
  expect(readFileSync(join(root, 'tax.ts'), 'utf8')).toBe(tax('0.22'));

  await openSymbol(page, 'taxRate');
  await page.getByRole('radio', { name: 'History' }).check();
  await page.getByRole('list', { name: 'Last changes' }).getByRole('link').first().click();
  await expect(timeline).toBeVisible();
});

test('editing a function puts its memory in the Inbox, where one key confirms it', async ({
  cairn,
}) => {
  const root = cairn.project();
  const { page } = await cairn.openApp(root);
  await untilIndexed(page);
  await cairn.call('remember', { text: 'The rate in `taxRate` is the one for books.' });
  const stateOf = async () =>
    (await cairn.call('get_symbol_context', { symbol: 'taxRate' })).memories[0].anchors[0].state;

  cairn.write(root, { 'tax.ts': tax('0.07') });
  await page.getByRole('navigation').getByRole('link', { name: 'Inbox' }).click();
  await expect(page.locator('.row.added')).toContainText('return 0.07;');
  expect(await stateOf()).toBe('changed');
  await page.keyboard.press('c');
  await expect.poll(stateOf).toBe('fresh');
});
