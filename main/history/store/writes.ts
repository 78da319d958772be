import { prepared, type Database } from '../../platform/database/connection';
import type { Migration } from '../../platform/database/user-db';
import { hasTable } from '../../platform/rewriting';

export const WRITES_MIGRATION: Migration = `
-- One change to one whole file. Episodes tell a save by symbol, which is not enough to undo it.
CREATE TABLE history_writes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  repo_id TEXT NOT NULL,
  root TEXT NOT NULL,
  path TEXT NOT NULL,
  -- Null where no episode tells of it, as for a lock file.
  episode_id INTEGER,
  time INTEGER NOT NULL,
  -- By the disk's clock.
  written_at REAL NOT NULL,
  -- As in the index's ledger. Null for no file, and empty for one that was not read.
  before_hash TEXT,
  after_hash TEXT,
  -- 'edit' once an agent has named the file, and 'command' if it only came during its command.
  claimed_by TEXT,
  session_id TEXT,
  turn INTEGER,
  -- The write that took this one back.
  undone_by INTEGER
);
CREATE INDEX history_writes_by_path ON history_writes (root, path);
CREATE INDEX history_writes_by_episode ON history_writes (episode_id, path);
CREATE INDEX history_writes_by_session ON history_writes (session_id) WHERE session_id IS NOT NULL;

-- The bytes of whole files, with credentials masked, deflated.
CREATE TABLE history_contents (
  id INTEGER PRIMARY KEY,
  repo_id TEXT NOT NULL,
  path TEXT NOT NULL,
  -- Of the real bytes, so it tells whether a mask has been filled in rightly.
  hash TEXT NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (repo_id, hash)
);
`;

/** The hash of a file that exists and was not read. */
export const UNREAD = '';

export type ClaimKind = 'edit' | 'command';

/** The schema explains the fields. */
export interface Write {
  id: number;
  repo_id: string;
  root: string;
  path: string;
  episode_id: number | null;
  time: number;
  written_at: number;
  before_hash: string | null;
  after_hash: string | null;
  claimed_by: ClaimKind | null;
  session_id: string | null;
  turn: number | null;
  undone_by: number | null;
}

export type DraftWrite = Omit<Write, 'id' | 'claimed_by' | 'session_id' | 'turn' | 'undone_by'>;

export interface PackedContent {
  path: string;
  hash: string;
  bytes: Uint8Array;
}

/** A turn of a session, which counts from 1. */
export interface TurnRef {
  sessionId: string;
  turn: number;
}

/** The changes to whole files, whose they are, and the bytes on either side of each. */
export class Writes {
  constructor(private readonly database: Database) {}

  /** An edit or an undo may have recorded it before the index saw it. Then it only gains its episode. */
  add(draft: DraftWrite): Write {
    const known = `UPDATE history_writes SET episode_id = @episode_id
      WHERE id = (SELECT max(id) FROM history_writes WHERE root = @root AND path = @path)
        AND episode_id IS NULL AND before_hash IS @before_hash AND after_hash IS @after_hash
        AND after_hash IS NOT '' RETURNING *`;
    const sql = `INSERT INTO history_writes
      (repo_id, root, path, episode_id, time, written_at, before_hash, after_hash) VALUES
      (@repo_id, @root, @path, @episode_id, @time, @written_at, @before_hash, @after_hash) RETURNING *`;
    const write = (each: string) => prepared<Write>(this.database, each).get(draft);
    return write(known) ?? (write(sql) as Write);
  }

  latestId(): number {
    const sql = 'SELECT coalesce(max(id), 0) FROM history_writes';
    return prepared<number>(this.database, sql).pluck().get() ?? 0;
  }

  /** A session's saves, or those of one turn, in order. */
  ofSession(sessionId: string, turn?: number): Write[] {
    return this.where('session_id = ? AND turn = coalesce(?, turn)', sessionId, turn ?? null);
  }

  ofFile(root: string, path: string, after = 0): Write[] {
    return this.where('root = ? AND path = ? AND id > ?', root, path, after);
  }

  /** In every worktree. */
  bySessionsIn(repoId: string, path: string): Write[] {
    return this.where('session_id IS NOT NULL AND repo_id = ? AND path = ?', repoId, path);
  }

  /** The session and the turn that made an episode, if one made all of it. */
  requestOf(episodeId: number): [sessionId: string, turn: number] | undefined {
    const sql = 'SELECT DISTINCT session_id, turn FROM history_writes WHERE episode_id = ?';
    const [only, other] = prepared<[string, number]>(this.database, sql).raw().all(episodeId);
    return only?.[0] && !other ? only : undefined;
  }

  unclaimed(root: string, after: number, last: number): Write[] {
    return this.where('id > ? AND id <= ? AND +root = ? AND claimed_by IS NULL', after, last, root);
  }

  claim(id: number, kind: ClaimKind, by: TurnRef | undefined): void {
    const sql = 'UPDATE history_writes SET claimed_by = ?, session_id = ?, turn = ? WHERE id = ?';
    prepared(this.database, sql).run(kind, by?.sessionId ?? null, by?.turn ?? null, id);
  }

  markUndone(id: number, by: number): void {
    prepared(this.database, 'UPDATE history_writes SET undone_by = ? WHERE id = ?').run(by, id);
  }

  /** The write that has taken this one back, unless that was taken back in turn. */
  undoOf({ undone_by }: Write): Write | undefined {
    const [undo] = undone_by === null ? [] : this.where('id = ?', undone_by);
    return undo && !this.undoOf(undo) ? undo : undefined;
  }

  addContents(repoId: string, contents: readonly PackedContent[]): void {
    const sql = 'INSERT OR IGNORE INTO history_contents VALUES (NULL, ?, @path, @hash, @bytes)';
    for (const content of contents) prepared(this.database, sql).run(repoId, content);
  }

  hasContent(repoId: string, hash: string): boolean {
    const sql = 'SELECT 1 FROM history_contents WHERE repo_id = ? AND hash = ?';
    return prepared(this.database, sql).get(repoId, hash) !== undefined;
  }

  /** Still deflated. Undefined for one that was never kept, has expired or was erased. */
  content(repoId: string, hash: string): Buffer | undefined {
    const sql = 'SELECT bytes FROM history_contents WHERE repo_id = ? AND hash = ?';
    return prepared<Buffer>(this.database, sql).pluck().get(repoId, hash);
  }

  private where(condition: string, ...values: unknown[]): Write[] {
    const sql = `SELECT * FROM history_writes WHERE ${condition} ORDER BY id`;
    return prepared<Write>(this.database, sql).all(...values);
  }
}

/** The session's episodes stay, as nobody's request. It serves the database and its backups alike. */
export function eraseSessionWrites(database: Database, sessionId: string): void {
  if (!hasTable(database, 'history_writes')) return;
  const sql = 'DELETE FROM history_writes WHERE session_id = ? RETURNING repo_id';
  const repoIds = prepared<string>(database, sql).pluck().all(sessionId);
  for (const repoId of new Set(repoIds)) dropUnusedContents(database, repoId);
}

/** A file's present bytes stay, since its next save starts from them. */
export function dropUnusedContents(database: Database, repoId: string): void {
  const sql = `DELETE FROM history_contents WHERE repo_id = @repoId AND hash NOT IN (
    SELECT before_hash FROM history_writes WHERE repo_id = @repoId AND before_hash IS NOT NULL
    UNION SELECT after_hash FROM history_writes WHERE repo_id = @repoId AND after_hash IS NOT NULL
    UNION SELECT hash FROM history_files WHERE text IS NOT NULL)`;
  prepared(database, sql).run({ repoId });
}
