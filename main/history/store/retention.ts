import { DAY_MS, HOUR_MS } from '../../platform/clock';
import { sumOf } from '../../platform/collections';
import { prepared } from '../../platform/database/connection';
import { unsynced } from '../../platform/database/user-db';
import type { Platform } from '../../platform/platform';
import { Baselines } from './baselines';
import { dropUnusedContents } from './writes';

/** About what a change takes beside its source, with its indexes. */
const ROW_BYTES = 400;
/** Trimming goes this far below the limit, so that it is not needed again at the next save. */
const TRIMMED_SHARE = 0.9;
/** A write that no session has claimed by then is not one that can be undone. */
const UNCLAIMED_MS = 6 * HOUR_MS;

interface Weighed {
  id: number;
  time: number;
  bytes: number;
}

/** A source that several episodes share is counted for each, so the sum errs on the high side. */
const WEIGH = `
  SELECT episode.id, time,
    count(*) * ${ROW_BYTES} + coalesce(sum(length(source)), 0) AS bytes,
    episode.reason IS NOT NULL OR count(change.reason) > 0 AS hasReason
  FROM history_episodes AS episode
  LEFT JOIN history_changes AS change ON episode_id = episode.id
  LEFT JOIN history_versions ON history_versions.id = version
  WHERE episode.kind <> 'commit' AND NOT is_unfinished`;

const WEIGH_WRITES = `
  SELECT coalesce(sum(length(bytes)), 0) FROM history_writes AS write
  CROSS JOIN history_contents AS content ON content.repo_id = write.repo_id AND hash = after_hash
  WHERE episode_id = ?`;

/** Lets saves and checkouts go when they are too old, or too many. Commits stay, and all that has a reason. */
export class Retention {
  private readonly checked = new Map<string, { at: number; room: number }>();

  constructor(
    private readonly platform: Platform,
    private readonly isTracked: (root: string) => boolean,
  ) {}

  /** Cheap to call often. `episodeId` is one that has just been added. */
  enforce(repoId: string, episodeId?: number): void {
    const { userDb, clock, settings } = this.platform;
    if (!settings.areCertain('history_days', 'history_max_bytes')) return;
    const last = this.checked.get(repoId);
    if (last && episodeId !== undefined) {
      const sql = `${WEIGH} AND episode.id = ?`;
      last.room -= prepared<Weighed>(userDb, sql).get(episodeId)?.bytes ?? 0;
      last.room -= prepared<number>(userDb, WEIGH_WRITES).pluck().get(episodeId) ?? 0;
    }
    if (last && last.room >= 0 && clock.now() - last.at < HOUR_MS) return;
    this.checked.set(repoId, { at: clock.now(), room: this.trim(repoId) });
  }

  /** The limits have changed. */
  reset(): void {
    this.checked.clear();
  }

  /** Gives the bytes that are left below the limit. */
  private trim(repoId: string): number {
    const { userDb, clock, settings } = this.platform;
    const { history_days, history_max_bytes } = settings.current;
    const sql = `${WEIGH} AND episode.repo_id = ? GROUP BY episode.id HAVING NOT hasReason ORDER BY position`;
    const episodes = prepared<Weighed>(userDb, sql).all(repoId);
    let bytes = sumOf(episodes, (episode) => episode.bytes);
    const oldest = clock.now() - history_days * DAY_MS;
    const allowed = bytes > history_max_bytes ? history_max_bytes * TRIMMED_SHARE : Infinity;

    const expired = episodes.filter((episode) => {
      if (bytes <= allowed && episode.time >= oldest) return false;
      bytes -= episode.bytes;
      return true;
    });
    if (expired.length > 0) {
      this.drop(repoId, expired);
      this.platform.events.emit('history_changed', { repo_id: repoId });
    }
    this.dropRemovedWorktrees(repoId);
    const left = history_max_bytes - bytes;
    const forFiles = Math.max(left, history_max_bytes * (1 - TRIMMED_SHARE));
    return Math.min(left, forFiles - this.trimWrites(repoId, oldest, forFiles));
  }

  /** Gives the bytes that whole files then take. A session goes as one, so that no undo is partial. */
  private trimWrites(repoId: string, oldest: number, room: number): number {
    const { userDb, clock } = this.platform;
    const expired = `DELETE FROM history_writes WHERE repo_id = @repoId AND iif(session_id IS NULL,
      time < @unclaimed, session_id IN (
        SELECT session_id FROM history_writes WHERE session_id IS NOT NULL
        GROUP BY session_id HAVING max(time) < @oldest))`;
    const newestFirst = `SELECT id, length(bytes) AS bytes FROM history_contents
      WHERE repo_id = ? ORDER BY id DESC`;
    return unsynced(userDb, () => {
      prepared(userDb, expired).run({ repoId, oldest, unclaimed: clock.now() - UNCLAIMED_MS });
      dropUnusedContents(userDb, repoId);
      const contents = prepared<Omit<Weighed, 'time'>>(userDb, newestFirst).all(repoId);
      let bytes = sumOf(contents, (content) => content.bytes);
      const allowed = bytes > room ? room * TRIMMED_SHARE : Infinity;
      for (let last; bytes > allowed && (last = contents.pop()); bytes -= last.bytes) {
        prepared(userDb, 'DELETE FROM history_contents WHERE id = ?').run(last.id);
      }
      return bytes;
    });
  }

  private drop(repoId: string, episodes: Weighed[]): void {
    const { userDb } = this.platform;
    const values = { repoId, ids: JSON.stringify(episodes.map(({ id }) => id)) };
    const listed = 'IN (SELECT value FROM json_each(@ids))';
    const unused = (column: string): string =>
      `id NOT IN (SELECT ${column} FROM history_changes WHERE ${column} IS NOT NULL)`;
    userDb.transaction(() => {
      for (const sql of [
        `history_changes WHERE episode_id ${listed}`,
        `history_saved_files WHERE repo_id = @repoId AND episode_id ${listed}`,
        `history_episodes WHERE id ${listed}`,
        `history_versions WHERE repo_id = @repoId AND ${unused('version')} AND ${unused('previous_version')}`,
      ]) {
        prepared(userDb, `DELETE FROM ${sql}`).run(values);
      }
    })();
  }

  private dropRemovedWorktrees(repoId: string): void {
    const { userDb } = this.platform;
    for (const baselines of Baselines.allOf(userDb, repoId)) {
      if (!this.isTracked(baselines.root)) baselines.clear();
    }
  }
}
