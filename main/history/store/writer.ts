import { setImmediate as nextTurn } from 'node:timers/promises';
import { prepared, type Database } from '../../platform/database/connection';
import { unsynced } from '../../platform/database/user-db';
import { maskDeep } from '../../platform/secrets';
import { PASSING_MESSAGE, RESTORE_MESSAGE } from '../model';
import { relink } from './lineages';
import type { PackedSource } from './packing';
import type { ChangeRow, EpisodeRow, Surroundings } from './records';

type Assigned = 'id' | 'episode_id' | 'lineage' | 'reason' | 'backed_out_by';

export interface DraftChange extends Omit<ChangeRow, Assigned | 'version' | 'previous_version'> {
  /** A number is a version that is stored already. */
  source: PackedSource | number | null;
  previousSource: PackedSource | number | null;
  surroundings?: Surroundings;
}

export type DraftEpisode = Pick<EpisodeRow, 'repo_id' | 'kind' | 'time' | 'position'> &
  Partial<Pick<EpisodeRow, 'root' | 'branch' | 'commit_id' | 'parents' | 'author' | 'message'>> & {
    is_partial?: number;
  };

const BLANK = {
  root: null,
  branch: null,
  commit_id: null,
  parents: null,
  author: null,
  message: null,
  is_partial: 0,
};

/** As many rows as can be written without a query noticing. */
export const SLICE_ROWS = 40;

export const MICROSECONDS = 1000;

/** Writes episodes. It runs on the main thread, the user database's one writer, in slices. */
export class Writer {
  /** Once `signal` aborts it writes nothing more, so that what is erased stays erased. */
  constructor(
    private readonly database: Database,
    private readonly signal?: AbortSignal,
  ) {}

  /** `finish` joins the last transaction. Gives the episode's id. */
  async add(
    episode: DraftEpisode,
    changes: DraftChange[],
    finish?: (id: number) => void,
  ): Promise<number> {
    let id: number | undefined;
    for (let from = 0; ; from += SLICE_ROWS) {
      const slice = changes.slice(from, from + SLICE_ROWS);
      const isLast = from + SLICE_ROWS >= changes.length;
      id = this.atOnce(() => {
        const episodeId = id ?? this.insertEpisode(episode);
        this.insertChanges(episode.repo_id, episodeId, slice);
        if (!isLast) return episodeId;
        this.run('UPDATE history_episodes SET is_unfinished = 0 WHERE id = ?', episodeId);
        finish?.(episodeId);
        return episodeId;
      });
      if (isLast) return id;
      await nextTurn();
    }
  }

  /** Adds to a commit what it lacked. Its id and its reasons stay. */
  async complete(
    repoId: string,
    episodeId: number,
    changes: DraftChange[],
    isPartial: boolean,
  ): Promise<void> {
    const sql = 'SELECT symbol_id FROM history_changes WHERE episode_id = ?';
    const known = new Set(prepared<string>(this.database, sql).pluck().all(episodeId));
    const missing = changes.filter(({ symbol_id }) => !known.has(symbol_id));
    for (let from = 0; from < missing.length; from += SLICE_ROWS) {
      this.atOnce(() =>
        this.insertChanges(repoId, episodeId, missing.slice(from, from + SLICE_ROWS)),
      );
      await nextTurn();
    }
    const mark = 'UPDATE history_episodes SET is_partial = ? WHERE id = ?';
    this.atOnce(() => this.run(mark, Number(isPartial), episodeId));
  }

  addSavedFiles(repoId: string, episodeId: number, paths: string[]): void {
    const sql = 'INSERT OR IGNORE INTO history_saved_files VALUES (?, ?, ?, NULL)';
    for (const path of paths) this.run(sql, repoId, path, episodeId);
  }

  /** The position of what happens at `time`, after all that is recorded. */
  nextPosition(repoId: string, time: number): number {
    const sql = 'SELECT coalesce(max(position), 0) FROM history_episodes WHERE repo_id = ?';
    const last = prepared<number>(this.database, sql).pluck().get(repoId) ?? 0;
    return Math.max(time * MICROSECONDS, last + 1);
  }

  /** Takes out what a kill left half written, which is then recorded again. */
  dropUnfinished(): void {
    const sql = 'SELECT id FROM history_episodes WHERE is_unfinished';
    for (const id of prepared<number>(this.database, sql).pluck().all()) this.drop(id);
  }

  drop(episodeId: number): void {
    this.atOnce(() => {
      this.run('DELETE FROM history_changes WHERE episode_id = ?', episodeId);
      this.run('DELETE FROM history_episodes WHERE id = ?', episodeId);
    });
  }

  /** For the saves and restores of a checkout from `since` on. */
  markPassing({ repoId, root }: { repoId: string; root: string }, since: number): void {
    const sql = `UPDATE history_episodes SET message = ?
      WHERE repo_id = ? AND position >= ? AND root = ? AND (kind = 'working_tree' OR message = ?)`;
    this.atOnce(() =>
      this.run(sql, PASSING_MESSAGE, repoId, since * MICROSECONDS, root, RESTORE_MESSAGE),
    );
  }

  markRewritten(repoId: string, commitIds: string[], isRewritten: boolean): void {
    const sql = `UPDATE history_episodes SET is_rewritten = @flag
      WHERE repo_id = @repoId AND kind = 'commit' AND is_rewritten <> @flag
        AND commit_id IN (SELECT value FROM json_each(@ids))`;
    const values = { repoId, flag: Number(isRewritten), ids: JSON.stringify(commitIds) };
    this.atOnce(() => this.run(sql, values));
  }

  /**
   * A transaction that does not wait for the disk, as no save may stall the main thread. It
   * survives a kill. After a power cut the files themselves show what is missing.
   */
  atOnce<Result>(write: () => Result): Result {
    this.signal?.throwIfAborted();
    return unsynced(this.database, write);
  }

  private insertEpisode(episode: DraftEpisode): number {
    return this.run(
      `INSERT INTO history_episodes (repo_id, root, kind, time, position, branch, commit_id,
         parents, author, message, is_partial, is_unfinished)
       VALUES (@repo_id, @root, @kind, @time, @position, @branch, @commit_id,
         @parents, @author, @message, @is_partial, 1)`,
      { ...BLANK, ...episode, message: maskDeep(episode.message ?? null) },
    );
  }

  private insertChanges(repoId: string, episodeId: number, changes: DraftChange[]): void {
    for (const change of changes) this.insertChange(repoId, episodeId, change);
    relink(
      this.database,
      repoId,
      changes.map(({ symbol_id }) => symbol_id),
    );
  }

  private insertChange(repoId: string, episodeId: number, change: DraftChange): void {
    this.run(
      `INSERT INTO history_changes (episode_id, repo_id, version, previous_version, surroundings, change,
         symbol_id, previous_id, lineage, path, name, qualified_name, kind, start_line, end_line,
         signature, signature_changed, is_own, ast_hash, previous_ast_hash, shape_hash)
       VALUES (?, ?, ?, ?, ?, @change,
         @symbol_id, @previous_id, @symbol_id, @path, @name, @qualified_name, @kind, @start_line,
         @end_line, @signature, @signature_changed, @is_own, @ast_hash, @previous_ast_hash,
         @shape_hash)`,
      episodeId,
      repoId,
      this.versionOf(repoId, change.source),
      this.versionOf(repoId, change.previousSource),
      change.surroundings ? JSON.stringify(change.surroundings) : null,
      change,
    );
  }

  private versionOf(repoId: string, source: PackedSource | number | null): number | null {
    if (source === null || typeof source === 'number') return source;
    const find = 'SELECT id FROM history_versions WHERE repo_id = ? AND digest = ?';
    const insert = 'INSERT INTO history_versions VALUES (NULL, ?, ?, ?, ?)';
    const known = prepared<number>(this.database, find).pluck().get(repoId, source.digest);
    return known ?? this.run(insert, repoId, source.digest, source.bytes, source.docLines);
  }

  private run(sql: string, ...values: unknown[]): number {
    return Number(prepared(this.database, sql).run(...values).lastInsertRowid);
  }
}
