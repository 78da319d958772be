import { every, type Clock } from './clock';

const BEAT_MS = 5000;
/** A beat that is this late means that the machine slept. */
const SLEPT_MS = 3 * BEAT_MS;

/** Beats every few seconds, and so notices that the machine slept or that its clock was set. */
export class Heartbeat {
  readonly stop: () => void;

  private beatAt: number;

  constructor(
    private readonly clock: Clock,
    private readonly onBeat: (now: number, jump: 'forward' | 'back' | undefined) => void,
    intervalMs = BEAT_MS,
  ) {
    this.beatAt = clock.now();
    this.stop = every(clock, Math.min(BEAT_MS, intervalMs), () => this.beat());
  }

  /** For a caller that may run after a sleep, and before the timer does. */
  beat(): void {
    const now = this.clock.now();
    const gap = now - this.beatAt;
    const direction = gap > 0 ? 'forward' : 'back';
    this.beatAt = now;
    this.onBeat(now, Math.abs(gap) > SLEPT_MS ? direction : undefined);
  }
}
