import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { pause, systemClock, within } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { builtPath } from '../../platform/installation';
import { answeringEngine } from '../../server/client/answering';
import type { EngineClient } from '../../server/client/client';
import type { Scratch } from './scratch';

/** The process that runs the demo's engine. */
export interface Host {
  engine: EngineClient;
  hasWindow: boolean;
  ended: Promise<void>;
  close(): Promise<void>;
}

interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

const POLL_MS = 50;
const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 15_000;

/** Opens the desktop app if it is wanted and will start, and otherwise a headless engine. */
export async function startHost(scratch: Scratch, wantsWindow: boolean): Promise<Host> {
  const desktop = wantsWindow ? desktopLaunch(scratch.env) : undefined;
  const app = desktop && (await start(desktop, scratch, true));
  const headless = { command: process.execPath, args: [builtPath('cli.js'), 'serve'] };
  const host = app ?? (await start({ ...headless, env: scratch.env }, scratch, false));
  if (host) return host;
  throw new CairnError('unavailable', 'The demo did not start.', 'Run `cairn doctor` to see why.');
}

/** `npm start` runs before anything is built, so what finds Electron is a script and not bundled. */
function desktopLaunch(env: NodeJS.ProcessEnv): Launch | undefined {
  const script = join(packageRoot, 'scripts', 'desktop-launch.js');
  const { installedApp } = createRequire(script)(script) as {
    installedApp: (env: NodeJS.ProcessEnv) => Launch | undefined;
  };
  const app = installedApp(env);
  // With another HOME, macOS would ask where the keychain is.
  return app && { ...app, args: [...app.args, '--use-mock-keychain'] };
}

/** Gives undefined if the process ends, or hangs, before its engine answers. */
async function start(
  { command, args, env }: Launch,
  { home }: Scratch,
  hasWindow: boolean,
): Promise<Host | undefined> {
  // Chromium chatters on standard error, where the engine speaks only of a failure.
  const errors = hasWindow ? 'ignore' : 'inherit';
  const child = spawn(command, args, {
    env,
    stdio: ['ignore', 'ignore', errors],
    windowsHide: !hasWindow,
  });
  let isRunning = true;
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve)).then(
    () => {
      isRunning = false;
    },
  );
  const kill = async (): Promise<void> => {
    child.kill('SIGKILL');
    await ended;
  };

  const deadline = systemClock.now() + START_TIMEOUT_MS;
  while (isRunning && systemClock.now() < deadline) {
    const engine = await answeringEngine(home);
    if (engine) {
      const close = async (): Promise<void> => {
        if (isRunning) engine.stop().catch(kill);
        await within(systemClock, STOP_TIMEOUT_MS, ended);
        await kill();
      };
      return { engine, hasWindow, ended, close };
    }
    await pause(systemClock, POLL_MS);
  }
  await kill();
  return undefined;
}
