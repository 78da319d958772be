import type { Logger } from './log';

export type Unsubscribe = () => void;

/** Calls each listener in the order they were added. One that throws is logged, and stops no other. */
export class Listeners<Args extends unknown[]> {
  private readonly all = new Set<(...args: Args) => void>();

  constructor(
    /** What they hear of, such as `episodes`. */
    private readonly subject: string,
    private readonly log: Logger,
  ) {}

  add(listener: (...args: Args) => void): Unsubscribe {
    this.all.add(listener);
    return () => void this.all.delete(listener);
  }

  emit(...args: Args): void {
    for (const listener of [...this.all]) {
      try {
        listener(...args);
      } catch (error) {
        this.log.error(`A listener for ${this.subject} failed`, error);
      }
    }
  }
}
