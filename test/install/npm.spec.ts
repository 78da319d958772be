import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import manifest from '../../package.json' with { type: 'json' };
import { projectRoot, test } from '../e2e/support/fixtures';
import { expectToWork, succeed, useModel } from './support';

/** npm keeps the user's own registry and cache. */
const npm = (cairn, args: string[]) =>
  succeed(cairn, 'npm', args, { cwd: cairn.folder, env: process.env });

async function expectInstalled(cairn, command: string) {
  useModel(cairn);
  expect(await succeed(cairn, command, ['--version'])).toBe(`${manifest.version}\n`);
  try {
    await expectToWork(cairn, command);
  } finally {
    await succeed(cairn, command, ['stop']);
  }
}

test('the packed tarball installs globally, and works', async ({ cairn }) => {
  await npm(cairn, ['pack', projectRoot, '--ignore-scripts']);
  await npm(cairn, ['install', '--global', '--prefix', 'global', `cairn-${manifest.version}.tgz`]);
  await expectInstalled(cairn, join(cairn.folder, 'global/bin/cairn'));
});

test('npm link in a clone gives the command', async ({ cairn }) => {
  const env = { ...process.env, npm_config_prefix: join(cairn.folder, 'global') };
  // The scripts would build again what `npm ci` has just built.
  await succeed(cairn, 'npm', ['link', '--ignore-scripts'], { cwd: projectRoot, env });
  const version = await succeed(cairn, join(cairn.folder, 'global/bin/cairn'), ['--version']);
  expect(version).toBe(`${manifest.version}\n`);
});

test('a git URL installs into a project, and works', { tag: '@slow' }, async ({ cairn }) => {
  await npm(cairn, ['install', '--prefix', 'tools', `git+${pathToFileURL(projectRoot)}`]);
  await expectInstalled(cairn, join(cairn.folder, 'tools/node_modules/.bin/cairn'));
});
