import { renameSync } from 'node:fs';
import { systemCodeOf } from './errors';

const WAITS_MS = [10, 20, 40, 80, 160, 320, 640];
const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY'];

/** On Windows a rename fails while a virus scanner or an indexer holds the file, so it tries again. */
export function renamePatiently(from: string, to: string): void {
  for (const ms of process.platform === 'win32' ? WAITS_MS : []) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!HELD_OPEN.includes(systemCodeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  renameSync(from, to);
}
