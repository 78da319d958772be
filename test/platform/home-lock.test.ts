import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { locateHome } from '../../main/platform/home';
import { lockHome } from '../../main/platform/home-lock';
import { bundleForTest } from '../support/bundle';
import { scratchFolder, scratchHome } from '../support/scratch';

const alreadyRunning = expect.objectContaining({ code: 'already_running' });

test('a home has one writer at a time', () => {
  const home = locateHome({ CAIRN_HOME: join(scratchFolder(), 'not', 'there', 'yet') });
  const release = lockHome(home);
  expect(() => lockHome(home)).toThrow(alreadyRunning);
  release();
  expect(() => lockHome(home)()).not.toThrow();
});

test('the lock of another process holds until that process is killed', async () => {
  const home = scratchHome();
  const script = bundleForTest(join(import.meta.dirname, 'lock-holder.ts'));
  const holder = spawn(process.execPath, [script, home.root]);
  onTestFinished(() => void holder.kill('SIGKILL'));
  await once(holder.stdout, 'data');
  expect(() => lockHome(home)).toThrow(alreadyRunning);

  holder.kill('SIGKILL');
  await once(holder, 'exit');
  expect(() => lockHome(home)()).not.toThrow();
});

test('a file in place of the home is explained', () => {
  const root = join(scratchFolder(), 'file');
  writeFileSync(root, '');
  expect(() => lockHome(locateHome({ CAIRN_HOME: root }))).toThrow(
    expect.objectContaining({ code: 'invalid_path', fix: expect.stringContaining('CAIRN_HOME') }),
  );
});
