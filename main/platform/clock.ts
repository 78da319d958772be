export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Node runs a longer timer at once, so that a very high limit would act as a limit of none. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The one source of dates and timers, so that tests can move time. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Runs `action` once after `ms`, and returns what cancels it. */
  after(ms: number, action: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, action) {
    const timer = setTimeout(action, Math.min(ms, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
};

/** A timer has no caller to fail to, and a full disk must not end the process. */
export function reportingFailures(clock: Clock, report: (failure: unknown) => void): Clock {
  return {
    now: () => clock.now(),
    after: (ms, action) =>
      clock.after(ms, () => {
        try {
          action();
        } catch (failure) {
          report(failure);
        }
      }),
  };
}

export function isoNow(clock: Clock): string {
  return isoTime(clock.now());
}

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** Runs `action` every `ms` until the returned function is called. */
export function every(clock: Clock, ms: number, action: () => void): () => void {
  const tick = (): void => {
    cancel = clock.after(ms, tick);
    action();
  };
  let cancel = clock.after(ms, tick);
  return () => cancel();
}

export function pause(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}

/** Waits for `work`, but no longer than `ms`. The work itself carries on. */
export async function within(clock: Clock, ms: number, work: Promise<unknown>): Promise<void> {
  let cancel = (): void => {};
  const timeout = new Promise<void>((resolve) => (cancel = clock.after(ms, resolve)));
  await Promise.race([work, timeout]).finally(cancel);
}
