import { setImmediate as nextTurn } from 'node:timers/promises';

/** Work that may be long. It yields wherever it can be paused. */
export type Work<Result> = Generator<void, Result, void>;

/** How long other calls on the thread wait behind long work. */
const SLICE_MS = 8;

/** Lets long work share its thread, and stops it when it is cancelled. */
export class TimeSlicer {
  private began = performance.now();

  constructor(private readonly signal?: AbortSignal) {}

  get isDue(): boolean {
    return performance.now() - this.began > SLICE_MS;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
    this.began = performance.now();
  }

  /** Runs `work` until it is done or a pause is due. */
  advance<Result>(work: Work<Result>): IteratorResult<void, Result> {
    for (;;) {
      const progress = work.next();
      if (progress.done || this.isDue) return progress;
    }
  }
}

/** Runs work to its end, with pauses in which other calls are answered. */
export async function inSlices<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  for (const slicer = new TimeSlicer(signal); ; await slicer.pause()) {
    const progress = slicer.advance(work);
    if (progress.done) return progress.value;
  }
}

/** Runs work without a pause: in a thread of its own, or when it is known to be short. */
export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const progress = work.next();
    if (progress.done) return progress.value;
  }
}

/** `items.map`, which can pause after each. */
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
