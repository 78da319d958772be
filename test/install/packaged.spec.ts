import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, expect } from '@playwright/test';
import { electronArguments } from '../../scripts/desktop-launch.js';
import { projectRoot, test } from '../e2e/support/fixtures';
import { expectToWork, succeed, useModel } from './support';

test.skip(process.platform !== 'linux', 'The paths here are those of the Linux build.');

test('the unpacked build works from a path with a space, with no Node', async ({ cairn }) => {
  await succeed(cairn, 'npm', ['run', 'package', 'dir'], { cwd: projectRoot, env: process.env });
  const installed = join(cairn.folder, 'My Apps', 'Cairn');
  const [unpacked] = readdirSync(join(projectRoot, 'release')).filter((name) =>
    name.endsWith('-unpacked'),
  );
  cpSync(join(projectRoot, 'release', unpacked), installed, { recursive: true });

  const binaries = readdirSync(join(installed, 'resources'), { recursive: true });
  expect(
    binaries.filter((path) => /(darwin|win32|node20).*\.(node|dll|dylib)$/.test(path)),
  ).toEqual([]);

  cairn.env.PATH = folderWithOnly(cairn, ['git', 'readlink']);
  useModel(cairn);
  const app = await _electron.launch({
    executablePath: join(installed, 'cairn-app'),
    args: electronArguments().slice(0, -1),
    env: cairn.env,
  });
  try {
    const page = await app.firstWindow();
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('link', { name: 'General' }).click();
    await page.getByRole('button', { name: 'Install', exact: true }).click();
    await expect(page.getByText('Installed', { exact: true })).toBeVisible();
    await expectToWork(cairn, join(cairn.folder, '.local/bin/cairn'));
  } finally {
    await app.close();
  }

  // With the app closed, the command starts an engine of its own.
  const command = join(installed, 'resources/bin/cairn');
  expect(await succeed(cairn, command, ['callers', 'taxRate', '--repo', 'shop'])).toContain(
    'cartTotal',
  );
  await succeed(cairn, command, ['stop']);
});

function folderWithOnly(cairn, programs: string[]) {
  const folder = join(cairn.folder, 'bin');
  mkdirSync(folder);
  for (const name of programs) {
    const path = execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' });
    symlinkSync(path.trim(), join(folder, name));
  }
  return folder;
}
