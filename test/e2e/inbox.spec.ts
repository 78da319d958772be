import { expect } from '@playwright/test';
import { CLI, test } from './support/fixtures';
import { untilIndexed } from './support/steps';
import { visit } from './support/views';

const DROP = 'May I drop the production orders table?';

async function inboxWith(cairn, post: () => Promise<unknown>) {
  const { page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  await post();
  await page.getByRole('navigation').getByRole('link', { name: /Inbox/ }).click();
  const waiting = async () => (await cairn.call('list_inbox')).results;
  return { page, waiting, title: page.getByRole('article').getByRole('heading', { level: 2 }) };
}

test('keys that are meant for an item that has gone never reach the next', async ({ cairn }) => {
  const { page, waiting, title } = await inboxWith(cairn, async () => {
    for (const text of ['Round up?', 'Which port?', DROP]) {
      await cairn.call('fleet_decide', { agent_id: 'ada', text });
    }
  });
  const settleFirst = async () =>
    cairn.call('settle_inbox_item', { item_id: (await waiting())[0].item_id, action: 'dismiss' });
  const gone = page.getByText('This no longer needs you');

  await page.getByRole('button', { name: /^Answer/ }).click();
  await page.keyboard.type('No, ');
  await settleFirst();
  await expect(gone).toBeVisible();
  await page.keyboard.type('just round down\n');
  await expect(page.getByRole('textbox')).toHaveValue('No, just round down');
  await expect(title).toContainText('Round up?');
  await page.keyboard.press('Escape');

  await page.keyboard.press('j');
  await expect(page.getByRole('button', { name: /^Answer/ })).toBeEnabled();
  await settleFirst();
  await expect(gone).toBeVisible();
  await page.keyboard.type('d\n');
  await expect(title).toContainText('Which port?');
  expect(await waiting()).toHaveLength(1);

  await page.keyboard.press('j');
  await expect(title).toContainText(DROP);
  await expect(page.getByRole('button', { name: /^Answer/ })).toBeEnabled();
  await page.keyboard.type('do\n');
  await page.keyboard.press('d');
  await expect(page.getByRole('alertdialog')).toContainText('cannot be undone');
  expect(await waiting()).toHaveLength(1);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nothing needs you')).toBeVisible();
});

test('an item that changes on the screen must be read again', async ({ cairn }) => {
  const steps = [{ description: 'Back up the table' }, { description: 'Drop the table' }];
  const { page, waiting } = await inboxWith(cairn, () =>
    cairn.call('propose_plan', { title: 'Tidy up', size: 'large', steps }),
  );
  const approve = page.getByRole('button', { name: /^Approve/ });
  await approve.click();
  const [{ key: plan_id }] = await waiting();
  await cairn.call('answer_plan', { plan_id, reply: 'skip 1', agent_id: 'ada' });
  await expect(page.getByText('This has changed since you opened it')).toBeVisible();
  await expect(page.getByText('relayed by ada')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(approve).toBeDisabled();
  expect(await waiting()).toHaveLength(1);

  await page.getByRole('button', { name: 'I have read it again' }).click();
  await approve.click();
  await expect(page.getByText('Approved, with 1 step.')).toBeVisible();
});

test('a draft does not pass to another question after a restore', async ({ cairn }) => {
  const server = await cairn.serve();
  const { port } = cairn.serverInfo();
  await cairn.call('index_directory', { path: cairn.project(), wait: true });
  const { path } = await cairn.call('create_backup');
  const ask = async (text: string) => {
    await cairn.call('fleet_decide', { agent_id: 'ada', text });
    return (await cairn.call('list_inbox')).results[0].item_id;
  };
  const id = await ask('Round up?');
  const page = await cairn.openBrowser(server.signInUrl);
  await visit(page, '#/inbox');
  await page.getByRole('button', { name: /^Answer/ }).click();
  await page.keyboard.type('Yes');

  await server.stop();
  expect(await cairn.run(process.execPath, [CLI, 'restore', path]).ended).toBe(0);
  await cairn.serve(port);
  expect(await ask(DROP)).not.toBe(id);
  await expect(page.getByText('This no longer needs you')).toBeVisible();
  await expect(page.getByRole('article')).not.toContainText(DROP);
  await page.keyboard.press('Enter');

  await page.reload();
  await page.getByRole('button', { name: 'Show what is waiting' }).click();
  await page.getByText(DROP).first().click();
  await page.getByRole('button', { name: /^Answer/ }).click();
  await expect(page.getByRole('article')).toContainText(DROP);
  await expect(page.getByRole('textbox')).toHaveValue('');
});

test('a choice is undone from either list, and its item is on show again', async ({ cairn }) => {
  const { page, title } = await inboxWith(cairn, async () => {
    for (const text of ['The build is red', 'The disk is full']) {
      await cairn.call('fleet_alert', { agent_id: 'ada', text });
    }
  });
  for (const list of ['Waiting', 'Settled']) {
    await page.getByRole('button', { name: /^Acknowledge/ }).click();
    await expect(title).toContainText('The disk is full');
    await page.getByRole('radio', { name: list }).check();
    await page.getByRole('button', { name: /^Undo/ }).click();
    await expect(page.getByRole('radio', { name: 'Waiting' })).toBeChecked();
    await expect(title).toContainText('The build is red');
  }
});

test('a question shows its code, refuses too long an answer, and is read back once settled', async ({
  cairn,
}) => {
  const { page, waiting } = await inboxWith(cairn, async () => {
    const question = 'May I run this?\n\n```sh\nrm -r build\nmake\n```\n\nIt takes an hour.';
    for (const text of [question, DROP])
      await cairn.call('fleet_decide', { agent_id: 'ada', text });
  });
  const [{ item_id }] = await waiting();
  const item = page.getByRole('article');
  await expect(item.locator('pre')).toHaveText('rm -r build\nmake');
  await expect(page.getByRole('main')).not.toContainText('`');

  await page.getByRole('button', { name: /^Answer/ }).click();
  await page.getByRole('textbox').fill('y'.repeat(10_002));
  await expect(page.getByRole('alert')).toContainText('2 characters too long');
  await expect(page.getByRole('button', { name: /^Answer/ })).toBeDisabled();
  await page.getByRole('textbox').fill('Only tonight.');
  await page.keyboard.press('Enter');
  await expect(item).toContainText(DROP);

  await visit(page, `#/inbox?item=${item_id}`);
  await expect(page.getByText('That no longer needs you')).toBeVisible();
  await expect(item).toBeHidden();
  await page.getByRole('button', { name: 'See how it was settled' }).click();
  await expect(item).toContainText(/It takes an hour.*Your answer\s*Only tonight/s);
});
