import { chmodSync, existsSync, mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { every, DAY_MS, HOUR_MS } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import { messageOf } from '../../platform/errors';
import type { EventName } from '../../platform/events';
import type { Platform } from '../../platform/platform';
import { renamePatiently } from '../../platform/rename';
import { userSources } from '../backup/back-up';
import { timeForName } from '../backup/stored';
import { inspectorThread } from './inspector';
import { copyNotes, type NotesCopy } from './notes-copy';

const QUIET_MS = 15_000;
/** A larger database is copied less often, so that copies write about this much in an hour. */
const BYTES_PER_HOUR = 20 * 1024 * 1024;

const NOTE_EVENTS: EventName[] = [
  'memory_changed',
  'lessons_changed',
  'paused_work_changed',
  'settings_changed',
];

/** Keeps one recent copy of the user database and the notes, so that there is always a backup. */
export class RollingCopy {
  private readonly thread;
  private readonly stops: (() => void)[];
  private noteChanges = 0;
  private changesSeen = 0;
  private changesCopied = 0;
  private mayLackNotes: boolean;
  private failedAt = -Infinity;
  private copying: Promise<void> | undefined;

  constructor(private readonly platform: Platform) {
    const { clock, events, home, log } = platform;
    this.thread = inspectorThread(log);
    this.changesCopied = this.changes();
    this.mayLackNotes = existsSync(home.rollingCopy);
    const onNotesChanged = (): void => {
      this.noteChanges++;
      this.mayLackNotes = true;
    };
    this.stops = [
      every(clock, QUIET_MS, () => this.look()),
      ...NOTE_EVENTS.map((name) => events.on(name, onNotesChanged)),
      events.on('notes_erased', () => this.passOnErasure()),
    ];
  }

  async close(): Promise<void> {
    for (const stop of this.stops) stop();
    await this.thread.close();
    await this.copying;
  }

  private look(): void {
    const { clock, log } = this.platform;
    const changes = this.changes();
    const isQuiet = changes === this.changesSeen;
    this.changesSeen = changes;
    if (!isQuiet || this.copying || clock.now() - this.failedAt < HOUR_MS) return;
    const isDue = changes !== this.changesCopied && this.isDue();
    if (!isDue && !this.mayLackNotes) return;
    this.copying = (isDue ? this.copy(changes) : this.addNewNotes())
      .finally(() => this.thread.stop())
      .catch((error) => {
        this.failedAt = clock.now();
        log.warn('The rolling backup failed', { cause: messageOf(error) });
      })
      .finally(() => (this.copying = undefined));
  }

  private isDue(): boolean {
    const { home, clock } = this.platform;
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
      chmodSync(draft, 0o600);
      utimesSync(draft, clock.now() / 1000, clock.now() / 1000);
      renamePatiently(draft, home.rollingCopy);
    } finally {
      rmSync(draft, { force: true });
    }
    this.mayLackNotes = false;
    const keepAt = join(home.backups, `before-loss-${timeForName(clock)}`);
    await this.thread.call('copyNotes', { ...this.notesCopy(), keepAt });
    this.changesCopied = changes;
  }

  private addNewNotes(): Promise<void> {
    this.mayLackNotes = false;
    return this.thread.call('copyNotes', { ...this.notesCopy(), onlyNew: true });
  }

  /** What was erased for good must not wait in the copy for the next hour. */
  private passOnErasure(): void {
    const update = (): void => {
      if (existsSync(this.platform.home.rollingNotes)) copyNotes(this.notesCopy());
    };
    if (!this.copying) return update();
    this.copying = this.copying
      .then(update)
      .catch((error) => this.platform.log.error('An erasure did not reach the copy', error))
      .finally(() => (this.copying = undefined));
  }

  private notesCopy(): NotesCopy {
    const { home, clock } = this.platform;
    const time = statSync(home.rollingCopy, { throwIfNoEntry: false })?.mtimeMs ?? clock.now();
    return { ...userSources(this.platform), folder: home.rollingNotes, time };
  }

  private changes(): number {
    const rows = prepared<number>(this.platform.userDb, 'SELECT total_changes()').pluck().get()!;
    return rows + this.noteChanges;
  }
}
