import type { Checkouts } from '../../code';
import type { Platform } from '../../platform/platform';
import type { Readers } from '../diffing/readers';
import type { Records } from '../store/records';
import type { Writer } from '../store/writer';
import type { Write } from '../store/writes';

/** What recording works with. All checkouts share it, but each has a writer of its own. */
export interface RecorderDeps {
  platform: Platform;
  checkouts: Checkouts;
  readers: Readers;
  records: Records;
  writer: Writer;
  /** When history began to listen, by the disk's clock. */
  startedAt: number;
  /** Tells of an episode that has just happened. */
  announce(episodeId: number): void;
  onWrites(writes: Write[]): void;
}

/** An answer about something else waits for history to read this many files, and no more. */
export const BRIEF_WORK_FILES = 100;
