// npm run test:e2e [-- Playwright's arguments]: builds, then drives the real app.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildIfNeeded } from './build-if-needed.js';
import { hasDisplay } from './desktop-launch.js';
import { findElectron } from './electron-runtime.js';

const VIRTUAL_DISPLAY = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24'];

await buildIfNeeded();
const electron = await findElectron();
if (!electron) {
  console.error('These tests need Electron. Name its folder in ELECTRON_OVERRIDE_DIST_PATH.');
  process.exit(1);
}

const env = { ...process.env, CAIRN_TEST_ELECTRON: electron };
// Playwright asks the electron package, which does not know the other place that Linux has for it.
if (process.platform === 'linux') env.ELECTRON_OVERRIDE_DIST_PATH = dirname(electron);

const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
const test = [process.execPath, playwright, 'test', ...process.argv.slice(2)];
const [command, ...args] = hasDisplay() ? test : [...VIRTUAL_DISPLAY, ...test];
const { status, error } = spawnSync(command, args, {
  cwd: join(import.meta.dirname, '..'),
  env,
  stdio: 'inherit',
});
if (error) console.error(`These tests need a display, or xvfb-run: ${error.message}`);
process.exitCode = status ?? 1;
