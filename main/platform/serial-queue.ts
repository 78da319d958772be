/** Runs work one piece at a time, in the order in which it came. A failure holds up no other. */
export class SerialQueue {
  private last: Promise<unknown> = Promise.resolve();
  private shared: Promise<void> | undefined;

  take<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => {});
    return result;
  }

  /** For work that catches up: all who ask before it has begun share one run of it. */
  share(work: () => Promise<void>): Promise<void> {
    return (this.shared ??= this.take(() => {
      this.shared = undefined;
      return work();
    }));
  }

  /** Resolves when the work so far has ended, however it ended. */
  ended(): Promise<unknown> {
    return this.last;
  }
}
