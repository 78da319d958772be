import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { CLI, test } from './support/fixtures';
import { visit } from './support/views';

/** Runs `cairn demo` until it has printed its link. */
async function startDemo(cairn, env: object) {
  const demo = cairn.run(process.execPath, [CLI, 'demo'], { env });
  await expect.poll(demo.output, { timeout: 60_000 }).toContain('#token=');
  const [, folder] = /It lives in (.+) until/.exec(demo.output());
  return { ...demo, folder, link: /http:\S+/.exec(demo.output())[0] };
}

test('the demo opens the app, says what it is, and reaches nothing of the user’s', async ({
  cairn,
}) => {
  const own = cairn.write(join(cairn.folder, 'user'), { 'notes.txt': 'Mine' });
  const env = { HOME: own, CAIRN_HOME: own, CODEX_HOME: own, XDG_CONFIG_HOME: own };
  const demo = await startDemo(cairn, env);
  expect(demo.output()).toContain('Its window is opening');

  const page = await cairn.openBrowser(demo.link);
  await expect(page.getByRole('navigation').getByText('Demo', { exact: true })).toBeVisible();
  await visit(page, '#/settings?section=general');
  await page.getByRole('switch', { name: 'Start at login' }).click();
  await visit(page, '#/settings?section=agents');
  await page.getByRole('button', { name: /^Connect Codex/ }).click();
  await expect(page.getByRole('button', { name: /^Disconnect Codex/ })).toBeVisible();
  expect(existsSync(join(demo.folder, '.codex'))).toBe(true);
  await expect.poll(demo.output).toContain('Your change broke these uses');

  expect(await demo.stop()).toBe(0);
  expect(demo.output()).not.toMatch(/cut short|MaxListeners/);
  expect(existsSync(demo.folder)).toBe(false);
  expect(readdirSync(own)).toEqual(['notes.txt']);
});

test('with no Electron the demo prints a link, and it ends when its engine does', async ({
  cairn,
}) => {
  const demo = await startDemo(cairn, { ELECTRON_OVERRIDE_DIST_PATH: cairn.folder });
  expect(demo.output()).toContain('Open it in a browser');
  process.kill(JSON.parse(readFileSync(join(demo.folder, 'cairn/server.json'), 'utf8')).pid);
  expect(await demo.ended).toBe(0);
  expect(existsSync(demo.folder)).toBe(false);
});
