import { setImmediate as nextTurn } from 'node:timers/promises';
import { DAY_MS, every, MINUTE_MS } from '../../../platform/clock';
import type { Call, CallObserver } from '../../../platform/registry/registry';
import type { Platform } from '../../../platform/platform';
import type { Brains } from '../../sources/brain/brains';
import type { Consolidator } from './consolidator';

const CHECK_EVERY_MS = 15 * MINUTE_MS;
const IDLE_AFTER_MS = 5 * MINUTE_MS;

/** Consolidates each brain once a day, at a time when nobody is using Cairn. */
export class DailyConsolidation implements CallObserver {
  private lastCallAt = 0;
  private isChecking = false;
  private closed = false;
  private readonly stopTimer: () => void;

  constructor(
    private readonly platform: Platform,
    private readonly brains: Brains,
    private readonly consolidator: Consolidator,
  ) {
    this.stopTimer = every(platform.clock, CHECK_EVERY_MS, () => void this.check());
  }

  before({ caller, operation }: Call): void {
    // An open window reads by itself.
    if (caller.transport === 'window' && operation.effect === 'reads') return;
    this.lastCallAt = this.platform.clock.now();
  }

  close(): void {
    this.closed = true;
    this.stopTimer();
  }

  private async check(): Promise<void> {
    if (this.isChecking) return;
    this.isChecking = true;
    try {
      // Calls that came in with this timer, as they do when a machine wakes, go first.
      await nextTurn();
      if (!this.isFree()) return;
      for (const id of this.brains.ids()) if (this.isFree()) await this.runIfDue(id);
    } catch (error) {
      if (!this.closed) this.platform.log.error('The daily consolidation failed', error);
    } finally {
      this.isChecking = false;
    }
  }

  private isFree(): boolean {
    const { clock, jobs, settings } = this.platform;
    if (this.closed || !settings.current.consolidate_daily) return false;
    if (!settings.areCertain('consolidate_daily')) return false;
    const isBusy = jobs.list().some(({ status }) => status === 'running');
    return !isBusy && clock.now() - this.lastCallAt >= IDLE_AFTER_MS;
  }

  /** A new brain is left alone for its first day, so that its owner can preview a run. */
  private async runIfDue(id: string): Promise<void> {
    const { records } = this.consolidator;
    const now = this.platform.clock.now();
    const beganAt = records.dayBeganAt(id);
    if (beganAt !== undefined && Math.abs(now - beganAt) < DAY_MS) return;
    records.beginDay(id, now);
    if (beganAt === undefined) return;
    await this.consolidator.run([this.brains.open(id)], { startedBy: 'daily' });
  }
}
