import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { projectRoot, test } from './support/fixtures';

/** What `npm start -- PATH` runs, when npm is run in `folder`. */
function npmStart(cairn, path: string, env = {}) {
  const options = { cwd: projectRoot, env: { INIT_CWD: cairn.folder, ...env } };
  return cairn.run(process.execPath, ['scripts/start.js', path], options);
}

const taxRateIsFound = (cairn) => async () => {
  expect(await cairn.call('find_symbol', { name: 'taxRate' })).toMatchObject({ total: 1 });
};

test('npm start opens the app and indexes a path relative to where it was run', async ({
  cairn,
}) => {
  cairn.project();
  const started = npmStart(cairn, 'shop');
  await expect(taxRateIsFound(cairn)).toPass();
  expect(existsSync(join(cairn.home, 'desktop'))).toBe(true);
  expect(started.output()).not.toContain('headless');

  await started.stop();
  expect(existsSync(join(cairn.home, 'server.json'))).toBe(false);
});

const LACKS = {
  'no display': () => ({ DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'remote' }),
  'no Electron binary': (cairn) => ({ ELECTRON_OVERRIDE_DIST_PATH: cairn.folder }),
};

for (const [lack, environment] of Object.entries(LACKS)) {
  test(`with ${lack}, npm start says so, indexes, and prints a sign-in link`, async ({ cairn }) => {
    cairn.project();
    const started = npmStart(cairn, 'shop', environment(cairn));
    await expect(taxRateIsFound(cairn)).toPass();
    expect(started.output()).toContain(lack);
    expect(started.output()).toContain(`/#token=${cairn.serverInfo().token}`);

    expect(await started.stop()).toBe(0);
    expect(existsSync(join(cairn.home, 'server.json'))).toBe(false);
  });
}

test('npm start refuses a folder that is not there', async ({ cairn }) => {
  const started = npmStart(cairn, 'nowhere');
  expect(await started.ended).toBe(1);
  await expect.poll(started.output).toContain(`${join(cairn.folder, 'nowhere')} does not exist`);
});
