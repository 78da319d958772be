import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { pathWithCairn, patternOf, stepsOf } from '../support/pages';
import { CLI, projectRoot, SHOP, test } from './support/fixtures';

test.skip(process.platform === 'win32', 'The commands are run with sh.');

test('the commands of the README work, and the demo prints what it shows', async ({ cairn }) => {
  const steps = stepsOf('README.md');
  const textsOf = (wanted: string) =>
    steps.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  const [install, demo, connect, start, ...others] = textsOf('command');
  // CI begins with the first half, and test/install runs the second.
  expect([install, ...others]).toEqual(['npm ci && npm link']);

  const env = { PATH: pathWithCairn(cairn.folder), npm_config_update_notifier: 'false' };
  const run = (command: string) =>
    cairn.run('sh', ['-c', `exec ${command}`], { cwd: projectRoot, env });

  const tour = run(demo);
  const printed = () => tour.output().replace(/^ +│/gm, '');
  expect(textsOf('told')).toHaveLength(3);
  for (const shown of textsOf('told')) {
    await expect.poll(printed, { timeout: 60_000 }).toMatch(patternOf(shown));
  }
  expect(await tour.stop()).toBe(0);

  cairn.write(cairn.folder, { '.cursor/mcp.json': '{}' });
  expect(await run(connect).ended).toBe(0);
  expect(existsSync(join(cairn.folder, '.cursor/hooks.json'))).toBe(true);

  try {
    cairn.project(SHOP, 'code/project');
    run(start);
    await expect(async () => {
      expect(await cairn.call('find_symbol', { name: 'taxRate' })).toMatchObject({ total: 1 });
    }).toPass();
  } finally {
    // A signal to npm does not always reach the app.
    await cairn.run(process.execPath, [CLI, 'stop']).ended;
  }
});
