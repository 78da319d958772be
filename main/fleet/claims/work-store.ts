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

type List = 'claim' | 'episode';

/** Claims and recent episodes. Every call compares them all, so they are kept in memory too. */
export class WorkStore {
  private loaded: Partial<Record<List, Work[]>> = {};
  private writes = 0;

  constructor(private readonly platform: Platform) {}

  /** Oldest first, as are all lists here. */
  get claims(): readonly Work[] {
    return this.all('claim');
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
      ...this.claims.filter((work) => work.repoId === repoId),
      ...this.episodes.filter((work) => work.repoId === repoId && work.createdAt > horizon),
    ];
  }

  /**
   * Makes all the writes of `change`, to any table, one durable transaction. Nothing else runs
   * between its reads and its writes, which is what makes a claim atomic.
   */
  atomically<Result>(change: () => Result): Result {
    const { writes } = this;
    try {
      return this.platform.userDb.transaction(change)();
    } catch (error) {
      if (this.writes > writes) this.loaded = {};
      throw error;
    }
  }

  /** Adds work, or replaces the work that has this serial. */
  put(given: Omit<Work, 'serial'>, serial?: number): Work {
    const draft = isDestructive(given.severity) ? given : { ...given, callers: [] };
    const { source, repoId, createdAt } = draft;
    if (source === 'episode') this.dropOldEpisodes();
    const name = source === 'episode' ? source : 'claim';
    const list = this.all(name);
    const { lastInsertRowid } = prepared(
      this.platform.userDb,
      'REPLACE INTO fleet_work VALUES (?, ?, ?, ?, ?)',
    ).run(serial ?? null, source, repoId, createdAt, JSON.stringify(draft));
    const work = { ...draft, serial: Number(lastInsertRowid) };
    if (serial === undefined) list.push(work);
    else
      this.loaded[name] = [...list.filter((each) => each.serial !== serial), work].sort(
        (a, b) => a.serial - b.serial,
      );
    this.changed(repoId);
    return work;
  }

  remove(all: readonly Work[]): void {
    for (const { repoId, serial, source } of all) {
      const name = source === 'episode' ? source : 'claim';
      prepared(this.platform.userDb, 'DELETE FROM fleet_work WHERE serial = ?').run(serial);
      this.loaded[name] = this.loaded[name]?.filter((each) => each.serial !== serial);
      this.changed(repoId);
    }
  }

  forget(repoId: string): void {
    prepared(this.platform.userDb, 'DELETE FROM fleet_work WHERE repo_id = ?').run(repoId);
    this.loaded = {};
  }

  private changed(repo_id: string): void {
    this.writes++;
    this.platform.events.emit('fleet_changed', { repo_id });
  }

  private dropOldEpisodes(): void {
    const before = this.oldestKept;
    const sql = "DELETE FROM fleet_work WHERE source = 'episode' AND created_at < ?";
    if (prepared(this.platform.userDb, sql).run(before).changes === 0) return;
    this.loaded.episode = this.loaded.episode?.filter(({ createdAt }) => createdAt >= before);
  }

  private all(list: List): Work[] {
    const sql =
      "SELECT serial, data FROM fleet_work WHERE (source = 'episode') = ? ORDER BY serial";
    return (this.loaded[list] ??= prepared<{ serial: number; data: string }>(
      this.platform.userDb,
      sql,
    )
      .all(Number(list === 'episode'))
      .map(({ serial, data }) => ({ ...(JSON.parse(data) as Work), serial })));
  }
}
