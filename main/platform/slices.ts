import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 5;

/** Runs long work on the main thread a little at a time, so that other calls are answered. */
export async function inSlices<Result>(
  work: Generator<void, Result, void>,
  signal?: AbortSignal,
): Promise<Result> {
  let end = performance.now() + SLICE_MS;
  for (;;) {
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
): Generator<void, Made[], void> {
  const made: Made[] = [];
  for (const item of items) {
    made.push(make(item));
    yield;
  }
  return made;
}
