import { mkdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { every, DAY_MS, HOUR_MS } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import { messageOf } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { inspectorThread } from './inspector';

const QUIET_MS = 15_000;
/** A larger database is copied less often, so that copies write about this much in an hour. */
const BYTES_PER_HOUR = 20 * 1024 * 1024;

/** Keeps one recent copy of the user database, so that there is always a backup to offer. */
export class RollingCopy {
  private readonly thread;
  private readonly stopLooking: () => void;
  private changesSeen = 0;
  private changesCopied = 0;
  private failedAt = -Infinity;
  private copying: Promise<void> | undefined;

  constructor(private readonly platform: Platform) {
    this.thread = inspectorThread(platform.log);
    this.changesCopied = this.changes();
    this.stopLooking = every(platform.clock, QUIET_MS, () => this.look());
  }

  async close(): Promise<void> {
    this.stopLooking();
    await this.thread.close();
    await this.copying;
  }

  private look(): void {
    const changes = this.changes();
    const isQuiet = changes === this.changesSeen;
    this.changesSeen = changes;
    if (!isQuiet || changes === this.changesCopied || this.copying || !this.isDue()) return;
    this.copying = this.copy(changes)
      .catch((error) => {
        this.failedAt = this.platform.clock.now();
        this.platform.log.warn('The rolling backup failed', { cause: messageOf(error) });
      })
      .finally(() => (this.copying = undefined));
  }

  private isDue(): boolean {
    const { home, clock } = this.platform;
    if (clock.now() - this.failedAt < HOUR_MS) return false;
    const last = statSync(home.rollingCopy, { throwIfNoEntry: false });
    if (!last) return true;
    const interval = Math.min(DAY_MS, HOUR_MS * Math.max(1, last.size / BYTES_PER_HOUR));
    return Math.abs(clock.now() - last.mtimeMs) >= interval;
  }

  private async copy(changes: number): Promise<void> {
    const { home, clock } = this.platform;
    const draft = `${home.rollingCopy}.draft`;
    mkdirSync(home.backups, { recursive: true });
    try {
      await this.thread.call('copy', { from: home.userDatabase, to: draft });
      // What changed meanwhile may be an erasure, which this copy would undo.
      if (this.changes() !== changes) return;
      utimesSync(draft, clock.now() / 1000, clock.now() / 1000);
      renameSync(draft, home.rollingCopy);
      this.changesCopied = changes;
    } finally {
      await this.thread.rest();
      rmSync(draft, { force: true });
    }
  }

  private changes(): number {
    return prepared<number>(this.platform.userDb, 'SELECT total_changes()').pluck().get()!;
  }
}
