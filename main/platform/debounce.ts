import type { Clock } from './clock';

/** Runs an action once its triggers pause for `quietMs`, and at the latest after `longestMs`. */
export class Debounce {
  private cancelQuiet: (() => void) | undefined;
  private cancelLongest: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly action: () => void,
  ) {}

  trigger(quietMs: number, longestMs?: number): void {
    this.cancelQuiet?.();
    this.cancelQuiet = this.clock.after(quietMs, this.fire);
    if (longestMs !== undefined) this.cancelLongest ??= this.clock.after(longestMs, this.fire);
  }

  cancel(): void {
    this.cancelQuiet?.();
    this.cancelLongest?.();
    this.cancelQuiet = this.cancelLongest = undefined;
  }

  private readonly fire = (): void => {
    this.cancel();
    this.action();
  };
}
