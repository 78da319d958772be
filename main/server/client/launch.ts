import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { systemClock } from '../../platform/clock';
import { CairnError, messageOf, type ErrorBody } from '../../platform/errors';
import type { Home } from '../../platform/home';
import { builtPath } from '../../platform/installation';

/** What `cairn serve` tells the process that started it: nothing once it listens, or why not. */
export interface StartReport {
  error?: ErrorBody;
}

const START_TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 1024 * 1024;
const QUOTED_LENGTH = 1000;

/** Starts an engine that outlives this process. Resolves when it listens, or yields to another. */
export function launchEngine(home: Home): Promise<void> {
  const output = openErrorOutput(home);
  const child = spawn(process.execPath, [builtPath('cli.js'), 'serve'], {
    // Its working folder must be none that a user may want to delete or unmount.
    cwd: parse(process.execPath).root,
    env: {
      ...process.env,
      CAIRN_HOME: home.root,
      CAIRN_MODELS: home.models,
      ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }),
    },
    stdio: ['ignore', 'ignore', output?.descriptor ?? 'ignore', 'ipc'],
    detached: true,
    windowsHide: true,
  });
  if (output) closeSync(output.descriptor);

  let cancelTimeout: () => void;
  return new Promise<void>((resolve, reject) => {
    const fail = (cause: string): void => {
      const message = `Cairn did not start: ${cause}\n${output?.written() ?? ''}`.trim();
      reject(new CairnError('unavailable', message, 'Run `cairn serve` to see all it prints.'));
    };
    cancelTimeout = systemClock.after(START_TIMEOUT_MS, () => fail('it is taking too long.'));
    child.on('error', (error) => fail(messageOf(error)));
    // Unlike `exit`, `close` comes after the last message.
    child.on('close', (code, signal) => fail(`it ended with ${signal ?? `exit code ${code}`}.`));
    child.on('message', ({ error }: StartReport) => {
      if (!error || error.code === 'already_running') resolve();
      else reject(CairnError.fromBody(error));
    });
  }).finally(() => {
    cancelTimeout();
    child.removeAllListeners('close').unref();
    if (child.connected) child.disconnect();
  });
}

/** A file and not a pipe, so that the trace of a crash is kept after this process has gone. */
function openErrorOutput(home: Home): { descriptor: number; written(): string } | undefined {
  const path = join(dirname(home.log), 'stderr.log');
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const start = size > MAX_OUTPUT_BYTES ? 0 : size;
    return {
      descriptor: openSync(path, start === 0 ? 'w' : 'a'),
      written: () => readFileSync(path).toString('utf8', start).slice(-QUOTED_LENGTH),
    };
  } catch {
    // The engine will find the same trouble with its home, and says it better.
    return undefined;
  }
}
