import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

const gate = { verified: true, durable: true, rediscovery_minutes: 60, not_derivable: true };

test('team memory shows as it arrives, goes stale, is found by the palette, and is pruned', async ({
  cairn,
}) => {
  const root = cairn.project();
  cairn.write(cairn.folder, {
    '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n',
  });
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env: cairn.env }).toString();
  git('init', '--quiet');
  const { page } = await cairn.openApp(root);
  await untilIndexed(page);
  await page.getByRole('navigation').getByRole('link', { name: 'Team' }).click();
  await expect(page.getByText('No team memory yet')).toBeVisible();

  const remember = (name: string, type: string, description: string, fact: string) =>
    cairn.call('team_remember', {
      name,
      type,
      description,
      fact,
      gate,
      why: 'It cost a day in March.',
      how_to_apply: 'Check before a release.',
    });
  await remember(
    'one-mail-worker',
    'decision',
    'Mail goes through a single worker',
    'A second one gets the sender throttled.',
  );
  await remember(
    'flat-rate',
    'gotcha',
    'The tax rate ignores the country',
    '`taxRate` is the same everywhere.',
  );
  const rows = page.getByRole('list', { name: 'Entries' }).getByRole('button');
  await expect(rows).toHaveCount(2);
  await expect(page.getByText('9 of 150 lines')).toBeVisible();

  cairn.write(root, {
    'tax.ts': SHOP['tax.ts'].replace('0.2', '0.23'),
    '.agents/memory/notes.txt': 'Loose',
  });
  await expect(rows.first()).toContainText('Code changed');
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText('STRAY');
  await page.getByRole('button', { name: 'Still true', exact: true }).click();

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('throttled sender');
  await page.getByRole('option', { name: 'Mail goes through a single worker' }).click();
  await expect(heading(page)).toHaveText('Team');
  await expect(page.getByRole('article')).toContainText('gets the sender throttled');
  await page.keyboard.press('x');
  for (const name of ['Lessons', 'Team']) {
    await page.getByRole('navigation').getByRole('link', { name }).click();
    await expect(heading(page)).toHaveText(name);
  }
  await expect(page.getByText('2 decisions')).toBeVisible();
  await page.getByRole('button', { name: 'Prune and commit' }).click();

  await expect(rows).toHaveCount(1);
  await expect(page.getByRole('article')).toContainText('Fresh');
  expect(git('log', '-1', '--format=%B')).toContain('Memory-Ref: decisions/one-mail-worker.md');

  await test.step('the Inbox edits a stale entry, and its index line follows', async () => {
    cairn.write(root, { 'tax.ts': SHOP['tax.ts'].replace('0.2', '0.25') });
    await expect(page.getByRole('article')).toContainText('is now');
    await page.getByRole('navigation').getByRole('link', { name: 'Inbox' }).click();
    await expect(page.getByRole('article', { name: 'Stale team entry' })).toBeVisible();
    await page.getByRole('button', { name: 'Edit' }).click();
    const field = page.getByRole('textbox', { name: 'What holds now' });
    const edited = (await field.inputValue()).replace('the same everywhere', 'a quarter');
    await field.fill(edited);
    appendFileSync(join(root, '.agents/memory/gotchas/flat-rate.md'), 'Test [[ -z "$x" ]] too.\n');
    await page.getByRole('button', { name: 'I have read it again' }).click();
    await field.press('Enter');
    await expect(page.getByText('What was written meanwhile is kept').first()).toBeVisible();
    await page.getByRole('navigation').getByRole('link', { name: 'Team' }).click();
    await expect(page.getByRole('article')).toContainText('Test [[ -z "$x" ]] too.');
    expect(git('show', 'HEAD:.agents/memory/MEMORY.md')).toContain('is a quarter');
  });
});
