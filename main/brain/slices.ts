import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Work } from '../code/graph/reading/query';

const SLICE_MS = 10;

/** Runs long work on the main thread a little at a time, so that other calls are answered. */
export async function inSlices<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  for (let end = performance.now() + SLICE_MS; ;) {
    const progress = work.next();
    if (progress.done) return progress.value;
    if (performance.now() < end) continue;
    await nextTurn();
    signal?.throwIfAborted();
    end = performance.now() + SLICE_MS;
  }
}

/** `items.map`, with a pause after each. */
export function* mapping<Item, Made>(
  items: Iterable<Item>,
  make: (item: Item) => Made,
): Work<Made[]> {
  const made: Made[] = [];
  for (const item of items) {
    made.push(make(item));
    yield;
  }
  return made;
}
