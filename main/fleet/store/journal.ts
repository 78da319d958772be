import { isoNow } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import type { Platform } from '../../platform/platform';
import { clipped } from '../../platform/wording';
import type { Pool } from '../pool';

export interface JournalEntry {
  id: number;
  branch: string;
  kind: 'task' | 'lock' | 'message' | 'decision' | 'stall' | 'wake' | 'import';
  text: string;
  timestamp: string;
}

const ENTRIES_KEPT = 100;
const ENTRY_LENGTH = 300;

/** What happened in a fleet lately. Each entry also goes to the log, and announces a change. */
export class Journal {
  constructor(private readonly platform: Platform) {}

  note({ repoId, branch }: Pool, kind: JournalEntry['kind'], whole: string): void {
    const { userDb, clock, log, events } = this.platform;
    const text = clipped(whole, ENTRY_LENGTH);
    const id = (this.latest(repoId, 1)[0]?.id ?? 0) + 1;
    const insert = 'INSERT INTO fleet_journal VALUES (?, ?, ?, ?, ?, ?)';
    prepared(userDb, insert).run(repoId, id, branch, kind, text, isoNow(clock));
    const trim = 'DELETE FROM fleet_journal WHERE repo_id = ? AND id <= ?';
    prepared(userDb, trim).run(repoId, id - ENTRIES_KEPT);
    log.info(text, { fleet: repoId, branch, kind });
    events.emit('fleet_changed', { repo_id: repoId });
  }

  /** Newest first. */
  latest(repoId: string, count = ENTRIES_KEPT): JournalEntry[] {
    const sql = `SELECT id, branch, kind, text, timestamp FROM fleet_journal
      WHERE repo_id = ? ORDER BY id DESC LIMIT ?`;
    return prepared<JournalEntry>(this.platform.userDb, sql).all(repoId, count);
  }

  forget(repoId: string): void {
    prepared(this.platform.userDb, 'DELETE FROM fleet_journal WHERE repo_id = ?').run(repoId);
  }
}
