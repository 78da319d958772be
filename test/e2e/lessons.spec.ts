import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { linksIn, untilIndexed } from './support/steps';

const TASK = { task_type: 'test', outcome: 'success', tags: ['db'] };
const LESSONS = [
  'Run the database migrations before starting the test suite',
  'Apply pending schema migrations first, otherwise the tests fail',
  'Tests need an up-to-date DB schema, so migrate <b>beforehand</b>',
];

test('a pattern forms live, and it and its evidence can be corrected and deleted', async ({
  cairn,
}) => {
  const { page } = await cairn.openApp(cairn.project());
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
  const title = page.getByRole('article').getByRole('heading').first();
  await untilIndexed(page);
  await page.getByRole('navigation').getByRole('link', { name: 'Lessons' }).click();
  await expect(page.getByText('No patterns yet')).toBeVisible();

  for (const [index, lesson] of LESSONS.entries()) {
    await cairn.call('record_experience', {
      ...TASK,
      description: `Task ${index}`,
      lessons: [lesson],
    });
  }
  await page.getByRole('radio', { name: 'Patterns 1' }).check();
  await expect(linksIn(page, 'Evidence').first()).toContainText(LESSONS[2]);
  await expect(page.getByRole('article')).toContainText('stays at low');

  await page.keyboard.press('e');
  await page.getByRole('textbox', { name: 'Pattern' }).fill('Migrate, then test');
  await page.reload();
  await press('Correct');
  await expect(page.getByRole('textbox', { name: 'Pattern' })).toHaveValue('Migrate, then test');
  await press('Save');
  await expect(title).toHaveText('Migrate, then test');

  await linksIn(page, 'Evidence').first().click();
  await expect(title).toHaveText('Task 2');
  await press('Correct');
  await page.getByRole('textbox', { name: 'Lessons' }).fill('Be more careful');
  await press('Save');
  await expect(page.getByRole('alert')).toContainText('too vague');
  await press('Cancel');
  await press('Correct');
  await expect(page.getByRole('textbox', { name: 'Lessons' })).toHaveValue(LESSONS[2]);
  await press('Cancel');
  await press('Delete');
  await press('Delete');
  await expect(page.getByRole('radio', { name: 'Experiences 2' })).toBeChecked();
  // Two tasks form no pattern, but one that a person has worded stays.
  await page.getByRole('radio', { name: 'Patterns 1' }).check();
  await expect(linksIn(page, 'Evidence')).toHaveCount(2);
  await press('Delete');
  await press('Delete');
  await expect(page.getByText('No patterns yet')).toBeVisible();

  await cairn.call('propose_plan', {
    agent_id: 'ada',
    title: 'Tidy',
    size: 'micro',
    steps: [{ description: 'Sweep' }],
  });
  await cairn.call('pause_work', {
    skill: 'debug',
    phase: 1,
    next_step: 'Read the log of the worker',
  });
  await page.getByRole('radio', { name: 'Plans 1' }).check();
  await expect(page.getByRole('region', { name: 'Steps' })).toContainText('Sweep');
  await expect(page.getByRole('article').getByRole('link', { name: 'ada' })).toBeVisible();
  await page.getByRole('radio', { name: 'Paused 1' }).check();
  await expect(title).toHaveText('Read the log of the worker');

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('pending schema');
  await page.getByRole('option', { name: /Task 1/ }).click();
  await expect(title).toHaveText('Task 1');
});
