import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long a save, or a parser that wants its next file, waits behind other work. */
const TURN_MS = 8;

/** Lets a long loop share its thread, and stops it when it is cancelled. */
export class TimeSlicer {
  private turnBegan = performance.now();

  constructor(private readonly signal: AbortSignal) {}

  get isDue(): boolean {
    return performance.now() - this.turnBegan > TURN_MS;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.signal.throwIfAborted();
    this.turnBegan = performance.now();
  }
}
