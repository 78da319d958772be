import { readFileSync } from 'node:fs';
import { pause, systemClock } from '../../platform/clock';

/** Short, because in another container the same id may belong to another process. */
const MAX_WAIT_MS = 1000;
const RETRY_MS = 5;

/** Waits for a process that is already ending: Electron closes its sockets a moment before. */
export async function lastMomentsOf(pid: number): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  while (isRunning(pid) && performance.now() < deadline) await pause(systemClock, RETRY_MS);
}

export function isRunning(pid: number): boolean {
  try {
    // In a container, a process that has ended may stay listed for good, in the state Z.
    if (process.platform === 'linux')
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
