import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { SHOP, test } from './support/fixtures';
import { heading, linksIn, untilIndexed } from './support/steps';

const pane = (page: Page) => page.getByRole('complementary', { name: 'Open document' });
const field = (page: Page) => page.getByRole('textbox', { name: 'Text' });
const button = (page: Page, name: string) => page.getByRole('button', { name });

async function goTo(page: Page, name: string) {
  await page.getByRole('navigation').getByRole('link', { name }).click();
  await expect(heading(page)).toHaveText(name);
}

test('a memory is written, goes stale, is edited through a restart, and is shared', async ({
  cairn,
}) => {
  const root = cairn.project();
  cairn.write(cairn.folder, { '.gitconfig': '[user]\nname = Test\nemail = t@example.invalid\n' });
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env: cairn.env }).toString();
  git('init', '--quiet');
  const first = await cairn.openApp(root);
  let { page } = first;
  await untilIndexed(page);
  await goTo(page, 'Brain');
  await expect(page.getByText('No memories yet')).toBeVisible();

  await page.keyboard.press('n');
  await field(page).fill('We decided that `taxRate` is flat.');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(pane(page)).toContainText('Fresh');
  const id = new URLSearchParams(page.url().split('?')[1]).get('id');

  await test.step('editing its function puts it in the Inbox, where one key confirms it', async () => {
    cairn.write(root, { 'tax.ts': SHOP['tax.ts'].replace('0.2', '0.23') });
    await expect(linksIn(page, 'Working')).toContainText('Code changed');
    await goTo(page, 'Inbox');
    await expect(page.getByLabel('Changes to tax.ts')).toContainText('return 0.23');
    await expect(page.getByRole('link', { name: 'Open the memory' })).toHaveAttribute(
      'href',
      `#/brain?repo=shop&id=${encodeURIComponent(id)}`,
    );
    await page.keyboard.press('c');
    await expect(page.getByText('Confirmed.')).toBeVisible();
    await page.goBack();
    await expect(pane(page)).toContainText('Fresh');
  });

  await test.step('an edit outlasts a restart, and a conflict loses neither text', async () => {
    await page.keyboard.press('e');
    await field(page).fill('We decided that `taxRate` is flat, as finance asked.');
    await first.app.close();
    ({ page } = await cairn.openApp());
    await untilIndexed(page);
    await cairn.call('update_memory', { id, append: 'Norway is the exception.' });
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.type('norway');
    await page.getByRole('option', { name: 'We decided that taxRate' }).click();
    await expect(field(page)).toHaveValue(/as finance asked/);
    await expect(page.getByRole('region', { name: 'Newer version' })).toContainText('Norway');
    await expect(button(page, 'Save')).toBeDisabled();
    await button(page, 'Keep both').click();
    await button(page, 'Save').click();
    await expect(pane(page)).toContainText('as finance asked. Norway is the exception.');
    await expect(button(page, 'Edit')).toBeFocused();
  });

  await page.keyboard.press('p');
  await expect(pane(page)).toContainText('while it is pinned');
  await page.keyboard.press('f');
  await expect(page.getByText('No memories yet')).toBeVisible();
  await expect(pane(page)).toContainText('Forgotten');
  await page.keyboard.press('r');
  await expect(pane(page)).toContainText('0 of 5 accesses');

  await page.keyboard.press('s');
  for (const gate of await page.getByRole('checkbox').all()) await gate.check();
  await page.getByRole('spinbutton').fill('5');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('less than 15 minutes');
  await page.getByRole('spinbutton').fill('45');
  await page.keyboard.press('Enter');
  const preview = page.getByRole('region', { name: 'What will be committed' });
  await expect(preview).toContainText('Norway is the exception.');
  await button(page, 'Share and commit').click();
  await button(page, 'Open the entry').click();
  await expect(heading(page)).toHaveText('Team');
  expect(git('show', 'HEAD')).toContain('Norway is the exception.');

  await page.getByRole('article').getByRole('link', { name: 'taxRate', exact: true }).click();
  await expect(heading(page)).toHaveText('taxRate');
  await page.getByRole('radio', { name: 'History' }).check();
  await linksIn(page, 'Memories').first().click();
  await expect(pane(page)).toContainText('as finance asked');
});

test('a large brain is searched, followed by its links, explained and consolidated', async ({
  cairn,
}) => {
  const note = (fields: string, text: string) => `---\n${fields}\n---\n${text}\n`;
  const many = Array.from({ length: 200 }, (_, n) => [
    `memory/note-${n}.md`,
    note('tier: semantic', `topic${n}`),
  ]);
  cairn.write(join(cairn.home, 'brains/global'), {
    ...Object.fromEntries(many),
    'memory/cents.md': note('type: decision', 'Invoices are rounded to whole cents.'),
    'memory/old.md': note('ttl_days: 7\nindexed_at: 2020-01-01', 'The staging queue is slow.'),
    'wiki/topics/money.md': [
      '# Money',
      'See [[cents]] and <img src="x" onerror="document.title = 1">.',
      '<script>document.title = 1</script>',
      '![chart](chart.png) [guide](javascript:void(0))',
    ].join('\n\n'),
  });
  const { page } = await cairn.openApp();
  await goTo(page, 'Brain');
  await expect(linksIn(page, 'Working').last()).toContainText('Expired');

  await page.keyboard.press('/');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await expect(linksIn(page, 'Semantic').first()).toBeFocused();
  await expect(async () => {
    await page.keyboard.press('End');
    await expect(page.locator('[aria-posinset="200"] a')).toBeFocused({ timeout: 200 });
  }).toPass();
  expect(await linksIn(page, 'Semantic').count()).toBeLessThan(40);
  await page.getByLabel('Search all notes').fill('topic199');
  await expect(linksIn(page, 'Results')).toHaveCount(1);

  await page.getByRole('radio', { name: 'Wiki' }).check();
  await page.getByRole('group', { name: 'Link graph' }).getByLabel('Money').click();
  await expect(pane(page)).toContainText('<script>document.title = 1</script>');
  await expect(pane(page).locator('img, script, a[href]:not([href^="#/"])')).toHaveCount(0);
  await pane(page).getByRole('link', { name: 'cents', exact: true }).click();
  await expect(linksIn(page, 'Linked from')).toHaveText('Money');

  await page.keyboard.press('4');
  await page.getByRole('searchbox', { name: 'Prompt' }).fill('how are invoices rounded');
  await expect(linksIn(page, 'Memories for this prompt')).toContainText(/Decision\s*\+0\.25/);

  await page.getByRole('radio', { name: 'Consolidation' }).check();
  await expect(linksIn(page, 'Archive')).toContainText('The staging queue is slow.');
  await button(page, 'Consolidate').click();
  await expect(page.getByText('There is nothing to archive')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(page.getByText('Undone', { exact: true })).toBeVisible();
  expect(await cairn.call('browse_memory', { id: 'global:memory/old.md' })).not.toHaveProperty(
    'archived',
  );
});

test('notes of every source are searched in one place', async ({ cairn }) => {
  const root = cairn.project({ ...SHOP, 'AGENTS.md': 'Rounding is checked by the auditors.\n' });
  const { page } = await cairn.openApp(root);
  await untilIndexed(page);
  await cairn.call('remember', { text: 'Rounding happens once, on the total.' });
  const { id } = await cairn.call('remember', { text: 'The old till did no rounding in Norway.' });
  await cairn.call('forget', { id });
  await cairn.call('record_experience', {
    task_type: 'bug',
    outcome: 'success',
    description: 'Mend the invoice',
    lessons: ['Test rounding with half a cent before a release'],
  });
  const session = { agent: 'claude', session_id: 'one', repo_id: root };
  await cairn.call('run_hook', { ...session, event: 'prompt', prompt: 'Explain the rounding' });
  await cairn.call('run_hook', { ...session, event: 'turn-end', answer: 'It is half to even.' });
  const results = linksIn(page, 'Results');
  const source = page.getByRole('combobox', { name: 'Source' });

  await goTo(page, 'Sessions');
  await page.getByRole('main').getByRole('button', { name: 'Search' }).click();
  await expect(page.getByLabel('Search all notes')).toBeFocused();
  await page.keyboard.type('rounding');
  await expect(results).toHaveText([/Explain the rounding/]);

  await source.selectOption('All sources');
  await expect(results).toHaveCount(4);
  await results.filter({ hasText: 'AGENTS.md' }).click();
  await expect(pane(page)).toContainText('checked by the auditors');
  await results.filter({ hasText: 'half a cent' }).click();
  await button(page, 'Open in Lessons').click();
  await expect(heading(page)).toHaveText('Lessons');
  await page.goBack();
  await expect(results).toHaveCount(4);

  await source.selectOption('Archive');
  await results.filter({ hasText: 'Norway' }).click();
  await expect(button(page, 'Restore')).toBeVisible();
  await source.selectOption('Memories');
  await page.getByLabel('Search all notes').fill('happe');
  await expect(results).toHaveText([/Rounding happens once/]);
});
