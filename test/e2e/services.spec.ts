import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { heading, linksIn, untilIndexed } from './support/steps';

const USERS = {
  'app.py': [
    'from flask import Flask',
    'app = Flask(__name__)',
    'def load(id): ...',
    '@app.get("/users/<int:id>")',
    'def read_user(id):',
    '    return load(id)',
    '',
  ].join('\n'),
};
const PROFILE = 'export function profile(id) {\n  return fetch(`http://users/users/${id}`);\n}\n';

test('two repositories are joined, saves arrive, and either end opens', async ({ cairn }) => {
  const { page } = await cairn.openApp(cairn.project());
  await untilIndexed(page);
  await page.getByRole('navigation').getByRole('link', { name: 'Services' }).click();
  await expect(page.getByText('No services yet')).toBeVisible();

  const web = cairn.project({ 'profile.ts': PROFILE }, 'web');
  await cairn.call('index_directory', { path: web, wait: true });
  await expect(page.getByRole('list', { name: 'Unmatched' })).toContainText('No endpoint');
  await cairn.call('index_directory', { path: cairn.project(USERS, 'users'), wait: true });
  await expect(page.getByRole('link', { name: '1 call from web to users' })).toBeVisible();

  cairn.write(web, { 'again.ts': PROFILE.replace('profile', 'again') });
  await page.getByRole('link', { name: '2 calls from web to users' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Show all services' })).toBeVisible();
  await page.getByRole('radio', { name: 'List' }).check();
  await expect(linksIn(page, 'Services').last()).toContainText('Calls users');

  await linksIn(page, 'Matched').first().focus();
  await page.keyboard.press('ArrowDown');
  await expect(linksIn(page, 'Matched').nth(2)).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('read_user');
  await expect(linksIn(page, 'Endpoints')).toContainText(['/users/<int:id>']);

  await page.getByRole('radio', { name: 'Flow' }).check();
  await expect(linksIn(page, 'Steps')).toContainText(['load']);
  await page.getByRole('radio', { name: 'Impact' }).check();
  await linksIn(page, 'Callers over HTTP').last().click();
  await expect(heading(page)).toHaveText('profile');
});
