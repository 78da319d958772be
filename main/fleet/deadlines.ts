import { DAY_MS } from '../platform/clock';
import type { Unsubscribe } from '../platform/listeners';
import type { Platform } from '../platform/platform';
import type { Escalations } from './escalations/escalations';
import type { Claims } from './claims/claims';
import type { WorkStore } from './claims/work-store';

const RETRY_MS = 60_000;
/** Well within what a timer can count. */
const LONGEST_WAIT_MS = DAY_MS;

/** Expires intents, and ends the wait for verdicts. Its one timer runs only while there are any. */
export class Deadlines {
  private timer: { due: number; cancel: () => void } | undefined;
  private readonly subscriptions: Unsubscribe[];

  constructor(
    private readonly platform: Platform,
    private readonly work: WorkStore,
    private readonly claims: Claims,
    private readonly escalations: Escalations,
  ) {
    const { events, settings } = platform;
    this.subscriptions = [
      events.on('settings_changed', () => this.check()),
      events.on('fleet_changed', () => {
        if (work.claims.some(({ lock }) => !lock)) this.wakeIn(settings.current.fleet_intent_ms);
      }),
      events.on('escalation_changed', ({ status }) => {
        if (status !== 'awaiting_verdict') return;
        this.wakeIn(settings.current.fleet_verdict_ms);
      }),
    ];
    this.check();
  }

  close(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.timer?.cancel();
  }

  /** A call moves its agent's deadline without telling this, so it often finds nothing due. */
  private check(): void {
    const { work, claims, escalations } = this;
    this.timer?.cancel();
    this.timer = undefined;
    try {
      const lapsed = claims.all({ source: 'intent' }).filter((each) => claims.hasLapsed(each));
      if (lapsed.length > 0) work.atomically(() => lapsed.forEach((each) => claims.expire(each)));
      const waiting = escalations.store.awaitingVerdict();
      const overdue = waiting.filter((each) => escalations.timeLeft(each) <= 0);
      if (overdue.length > 0) work.atomically(() => escalations.review(overdue));
      for (const intent of claims.all({ source: 'intent' })) this.wakeIn(claims.timeLeft(intent));
      for (const each of waiting)
        if (!overdue.includes(each)) this.wakeIn(escalations.timeLeft(each));
    } catch (error) {
      this.platform.log.error("The fleet's deadlines could not be applied", error);
      this.wakeIn(RETRY_MS);
    }
  }

  private wakeIn(ms: number): void {
    const { clock } = this.platform;
    const wait = Math.min(Math.ceil(ms), LONGEST_WAIT_MS);
    const due = clock.now() + wait;
    if (this.timer && this.timer.due <= due) return;
    this.timer?.cancel();
    this.timer = { due, cancel: clock.after(wait, () => this.check()) };
  }
}
