import { trimHeaps } from '../../native/heaps';
import { every, type Clock } from './clock';

const LOOK_EVERY_MS = 10_000;
/** A thread that was busy for less than this between two looks is idle. */
const IDLE_BUSY_MS = 100;
const WORTH_RELEASING_BYTES = 8 * 1024 * 1024;

let keptBytes = 0;

/** Has this thread give back its spare memory whenever it falls idle. Returns what stops that. */
export function releaseMemoryWhenIdle(clock: Clock): () => void {
  let busyMs = 0;
  return every(clock, LOOK_EVERY_MS, () => {
    const { active } = performance.eventLoopUtilization();
    if (active - busyMs < IDLE_BUSY_MS) void releaseMemory();
    busyMs = active;
  });
}

/**
 * V8 and C's allocator both keep the room that a burst of work needed. Taking it back costs some
 * tens of milliseconds, so it is skipped unless the process has grown.
 */
export async function releaseMemory(): Promise<void> {
  const resident = process.memoryUsage.rss();
  keptBytes = Math.min(keptBytes, resident);
  if (resident - keptBytes < WORTH_RELEASING_BYTES) return;
  // A runtime that was built without the inspector only keeps its memory longer.
  await collectGarbage().catch(() => undefined);
  trimHeaps();
  keptBytes = process.memoryUsage.rss();
}

/** Only the inspector can ask for a collection that shrinks the heap. A session opens no port. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  try {
    await session.post('HeapProfiler.collectGarbage');
  } finally {
    // V8 is still inside its reply.
    setImmediate(() => session.disconnect());
  }
}
