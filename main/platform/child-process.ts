import { fork, type ChildProcess } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';

/** Runs a script of Cairn's under Node, also from Electron. It should call `endWithParent`. */
export function startChild(entry: string): ChildProcess {
  // `fork` hands its options on to `spawn`, though its type leaves this one out.
  const hidden = { windowsHide: true };
  return fork(entry, {
    ...hidden,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    serialization: 'advanced',
    // Nothing is written to standard input. Its closing tells the child that its parent is gone.
    stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
  });
}

const WATCHDOG = `
  const end = () => process.kill(process.pid, 'SIGKILL');
  const { Socket } = require('node:net');
  new Socket({ fd: 0, readable: true, writable: false }).on('error', end).on('end', end).resume();
`;

/**
 * Ends this child process when its standard input, a pipe that the parent holds open, closes. The
 * system closes it however the parent dies. A second thread watches, as this one may be stuck.
 */
export function endWithParent(): void {
  new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref();
}

/** Any lower, and a busy machine would starve it. Windows has no step that small. */
const YIELDING = process.platform === 'win32' ? constants.priority.PRIORITY_BELOW_NORMAL : 5;

/** Makes a child give way to other work, where the system allows it. */
export function lowerPriority({ pid }: ChildProcess, priority = YIELDING): void {
  try {
    if (pid !== undefined) setPriority(pid, priority);
  } catch {
    // It has ended already, or runs at the usual priority.
  }
}
