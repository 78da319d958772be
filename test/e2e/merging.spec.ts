import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { CLI, SHOP, test } from './support/fixtures';
import { heading, untilIndexed } from './support/steps';

test('the window shows live sessions, the pairs that will not merge, and what is broken now', async ({
  cairn,
}) => {
  const root = cairn.project();
  const other = join(cairn.folder, 'refunds');
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args],
      { cwd: root, stdio: 'pipe' },
    );
  git('init', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--message', 'Start');
  git('worktree', 'add', '-b', 'refunds', other);
  const { page } = await cairn.openApp(root);
  const open = (name) => page.getByRole('navigation').getByRole('link', { name }).click();
  const list = (name) => page.getByRole('list', { name, exact: true });
  await untilIndexed(page);
  for (const [cwd, session_id, prompt] of [
    [root, 'ada', 'Give each land its own rate.'],
    [other, 'bo', 'Add <b>refunds</b>.'],
  ]) {
    const input = JSON.stringify({ cwd, session_id, prompt });
    const env = { ...cairn.env, CAIRN_HOOK_TIMEOUT_MS: '30000' };
    execFileSync(process.execPath, [CLI, 'hook', 'claude', 'prompt'], { input, env });
  }

  cairn.write(root, { 'tax.ts': SHOP['tax.ts'].replace('()', '(land: string)') });
  cairn.write(other, { 'refund.ts': SHOP['cart.ts'].replace('cartTotal', 'refund') });
  await open('Home');
  await expect(list('Broken now')).toContainText(/land: string.*cart\.ts:3/s);
  await list('Broken now').getByRole('link').click();
  await expect(heading(page)).toHaveText('cartTotal');
  await expect(list('Broken now')).toContainText('cart.ts:3');

  await open('Fleet');
  await expect(list('Live sessions')).toContainText(
    /refunds.*Add <b>refunds<\/b>.*main.*each land/,
  );
  const merges = page.getByRole('region', { name: 'Will not merge' });
  await expect(merges).toContainText(/refunds and main.*land: string.*refund\.ts:3/s);
  cairn.write(root, SHOP);
  await expect(merges).toBeHidden();
});
