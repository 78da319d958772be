/** Runs work one piece at a time, in the order in which it came. A failure holds up no other. */
export class SerialQueue {
  private last: Promise<unknown> = Promise.resolve();

  take<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => {});
    return result;
  }

  /** Resolves when the work so far has ended, however it ended. */
  ended(): Promise<unknown> {
    return this.last;
  }
}
