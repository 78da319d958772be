import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Lifetime } from '../../../main/platform/lifetime';
import { packageRoot } from '../../../native/package-root';
import { electronArguments, electronEnvironment } from '../../../scripts/desktop-launch.js';
import { hasDisplay } from '../../../scripts/desktop-launch.js';
import { findElectron } from '../../../scripts/electron-runtime.js';

/** Gives what starts the app, on a virtual display if there is no other. */
export async function appLauncher(variables: object, lifetime: Lifetime) {
  const { chromium } = await import('playwright');
  const electron = await findElectron({ root: packageRoot });
  if (!electron) throw new Error('Name the folder of Electron in ELECTRON_OVERRIDE_DIST_PATH.');
  const display = hasDisplay() ? {} : { DISPLAY: await virtualDisplay(lifetime) };
  const env = { ...electronEnvironment(), ...display, ...variables };

  // Playwright's own launcher holds the app back while it attaches, which would count as start-up.
  return async function launch() {
    const startedAt = Date.now();
    const args = ['--remote-debugging-port=0', ...electronArguments(packageRoot)];
    const app = spawn(electron, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    const close = stopperOf(app);
    lifetime.defer(close);
    const browser = await chromium.connectOverCDP(await firstMatch(app.stderr, /ws:\S+/));
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    return { page, startedAt, close };
  };
}

async function virtualDisplay(lifetime: Lifetime) {
  const args = ['-displayfd', '1', '-screen', '0', '1600x1000x24'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  lifetime.defer(stopperOf(server));
  return `:${await firstMatch(server.stdout, /\d+/)}`;
}

function stopperOf(child) {
  const ended = once(child, 'exit');
  return () => (child.kill(), ended);
}

function firstMatch(input, pattern: RegExp) {
  return new Promise<string>((resolve, reject) => {
    createInterface({ input })
      .on('line', (line) => pattern.test(line) && resolve(pattern.exec(line)[0]))
      .on('close', () => reject(new Error(`A program ended before it printed ${pattern}.`)));
  });
}
