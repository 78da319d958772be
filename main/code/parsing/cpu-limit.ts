import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** What a parser writes to its standard error as it ends itself. */
export const OUT_OF_CPU_TIME = 'Out of CPU time.';

/** It runs in a thread, as a parse does not let its own run anything else. */
const WATCHDOG = `
  const { workerData: limitMs } = require('node:worker_threads');
  const before = process.cpuUsage();
  setInterval(() => {
    const { user, system } = process.cpuUsage(before);
    if (user + system < limitMs * 1000) return;
    require('node:fs').writeSync(2, '${OUT_OF_CPU_TIME}');
    process.kill(process.pid, 'SIGKILL');
  }, 50);
`;

/** Ends this process if `work` computes for longer than the limit, however long that takes. */
export async function withinCpuTime<Result>(
  limitMs: number,
  work: () => Promise<Result>,
): Promise<Result> {
  const watchdog = new Worker(WATCHDOG, { eval: true, workerData: limitMs, execArgv: [] });
  try {
    await once(watchdog, 'online');
    return await work();
  } finally {
    await watchdog.terminate();
  }
}
