import { Worker } from 'node:worker_threads';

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
