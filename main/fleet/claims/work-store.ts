import { DAY_MS } from '../../platform/clock';
import { prepared } from '../../platform/database/connection';
import type { Platform } from '../../platform/platform';
import { isDestructive } from './intent';
import type { Work } from './work';

export const WORK_TABLES = `
CREATE TABLE fleet_work (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  source TEXT NOT NULL,
  repo_id TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  -- The whole record, as JSON.
  data TEXT NOT NULL
);
CREATE INDEX fleet_work_by_age ON fleet_work (source, created_at);
`;

/** Episodes stop counting long before this. They stay to say whose saves are whose. */
const EPISODES_KEPT_MS = DAY_MS;

/** Live intents and recent episodes. Every call compares them all, so they are kept in memory too. */
export class WorkStore {
  private loaded: Partial<Record<Work['source'], Work[]>> = {};

  constructor(private readonly platform: Platform) {}

  /** Oldest first, as are all lists here. */
  get intents(): readonly Work[] {
    return this.all('intent');
  }

  get episodes(): readonly Work[] {
    return this.all('episode');
  }

  /** The time before which an episode no longer counts as its agent's work. */
  get horizon(): number {
    const { clock, settings } = this.platform;
    return clock.now() - settings.current.fleet_episode_ms;
  }

  /** The time before which episodes are deleted. */
  get oldestKept(): number {
    return Math.min(this.horizon, this.platform.clock.now() - EPISODES_KEPT_MS);
  }

  /** The work that counts in a repository, whatever its pool. */
  current(repoId: string): Work[] {
    const { horizon } = this;
    return [
      ...this.intents.filter((work) => work.repoId === repoId),
      ...this.episodes.filter((work) => work.repoId === repoId && work.createdAt > horizon),
    ];
  }

  /**
   * Makes all the writes of `change`, to any table, one durable transaction. Nothing else runs
   * between its reads and its writes, which is what makes a claim atomic.
   */
  atomically<Result>(change: () => Result): Result {
    try {
      return this.platform.userDb.transaction(change)();
    } catch (error) {
      this.loaded = {};
      throw error;
    }
  }

  /** Adds work, or replaces the work that has this serial. */
  put(given: Omit<Work, 'serial'>, serial?: number): Work {
    const draft = isDestructive(given.gravity) ? given : { ...given, callers: [] };
    const { source, repoId, createdAt } = draft;
    if (source === 'episode') this.dropOldEpisodes();
    const list = this.all(source);
    const { lastInsertRowid } = prepared(
      this.platform.userDb,
      'REPLACE INTO fleet_work VALUES (?, ?, ?, ?, ?)',
    ).run(serial ?? null, source, repoId, createdAt, JSON.stringify(draft));
    const work = { ...draft, serial: Number(lastInsertRowid) };
    if (serial === undefined) list.push(work);
    else this.loaded[source] = list.map((each) => (each.serial === serial ? work : each));
    return work;
  }

  remove(ended: readonly Work[]): void {
    for (const { source, serial } of ended) {
      prepared(this.platform.userDb, 'DELETE FROM fleet_work WHERE serial = ?').run(serial);
      this.loaded[source] = this.loaded[source]?.filter((each) => each.serial !== serial);
    }
  }

  forget(repoId: string): void {
    prepared(this.platform.userDb, 'DELETE FROM fleet_work WHERE repo_id = ?').run(repoId);
    this.loaded = {};
  }

  private dropOldEpisodes(): void {
    const before = this.oldestKept;
    const sql = "DELETE FROM fleet_work WHERE source = 'episode' AND created_at < ?";
    if (prepared(this.platform.userDb, sql).run(before).changes === 0) return;
    this.loaded.episode = this.loaded.episode?.filter(({ createdAt }) => createdAt >= before);
  }

  private all(source: Work['source']): Work[] {
    const sql = 'SELECT serial, data FROM fleet_work WHERE source = ? ORDER BY serial';
    return (this.loaded[source] ??= prepared<{ serial: number; data: string }>(
      this.platform.userDb,
      sql,
    )
      .all(source)
      .map(({ serial, data }) => ({ ...(JSON.parse(data) as Work), serial })));
  }
}
