import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { visit } from './support/views';

const QUESTION = { agent_id: 'agent-a', text: 'Which rate applies to books?' };

test('a restore in a browser can be cancelled, restarts the engine, and is confirmed', async ({
  cairn,
}) => {
  const server = await cairn.serve();
  await cairn.call('create_backup');
  await cairn.call('remember', { text: 'Exports run nightly.', scope: 'global' });
  const notes = async () =>
    (await cairn.call('recall', { query: 'exports', repo_id: 'global' })).total;
  const page = await cairn.openBrowser(server.signInUrl);
  const press = (name) => page.getByRole('button', { name }).last().click();
  await visit(page, '#/settings?section=backups');
  await press('Restore…');
  await press(/^Restore(?!…)/);
  await press('Cancel the restore');
  await expect(page.getByText('is about to be restored')).toBeHidden();
  expect(await notes()).toBe(1);

  await press('Restore…');
  await press(/^Restore(?!…)/);
  await expect(page.getByText('has been restored')).toBeVisible({ timeout: 40_000 });
  await expect(page.getByRole('button', { name: 'Take it back…' })).toBeVisible();
  await expect(page.getByText('Set aside by a restore')).toBeVisible();
  expect(await notes()).toBe(0);
});

test('a half-written reply outlasts a restart of the engine, and then of the page', async ({
  cairn,
}) => {
  const server = await cairn.serve();
  const { port } = cairn.serverInfo();
  await cairn.call('index_directory', { path: cairn.project(), wait: true });
  await cairn.call('fleet_decide', QUESTION);
  const page = await cairn.openBrowser(server.signInUrl);
  const reply = page.getByRole('textbox', { name: 'Your answer' });
  const notice = page.getByText('Cairn is not answering.');
  await visit(page, '#/inbox');
  await page.getByRole('button', { name: /^Answer/ }).click();
  await page.keyboard.type('Seven');

  await server.stop();
  await expect(notice).toBeVisible();
  await page.keyboard.type(' per\n');
  await cairn.serve(port);
  await expect(notice).toBeHidden();
  await page.keyboard.type(' cent');
  await expect(reply).toHaveValue('Seven per cent');

  await page.reload();
  await page.getByRole('button', { name: /^Answer/ }).click();
  await expect(reply).toHaveValue('Seven per cent');
  await reply.press('Enter');
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  const { notices } = await cairn.call('get_status', { agent_id: QUESTION.agent_id });
  expect(notices[0].text).toContain('Seven per cent');
});
