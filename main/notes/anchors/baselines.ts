import { prepared, type Database } from '../../platform/database/connection';
import type { Migration } from '../../platform/database/user-db';
import { keyOf, type Anchor, type AnchorState, type NoteKind, type NoteRef } from './anchor';

export const ANCHORS_MIGRATION: Migration = `
CREATE TABLE anchors (
  repo_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  holder_id TEXT NOT NULL,
  -- The name as the note gives it. It stays when the symbol is renamed.
  written TEXT NOT NULL,
  declared INTEGER NOT NULL,
  state TEXT NOT NULL,
  as_of INTEGER,
  -- The worktree that has the code, until the main checkout has it too. Then it is empty.
  root TEXT NOT NULL,
  -- These are empty until the name has been found.
  symbol_id TEXT NOT NULL,
  path TEXT NOT NULL,
  -- The hash of the file when the state was last judged.
  seen TEXT NOT NULL,
  -- The code when the note was last confirmed.
  name TEXT NOT NULL,
  hash TEXT NOT NULL,
  source TEXT NOT NULL,
  PRIMARY KEY (repo_id, kind, holder_id, written)
);
CREATE INDEX anchors_by_symbol ON anchors (repo_id, symbol_id);
CREATE INDEX anchors_by_file ON anchors (repo_id, root, path, seen);
CREATE INDEX anchors_by_state ON anchors (repo_id, state);
`;

/** For a file that is not code, a hash of the lines that the note speaks of. */
export const ANCHOR_SUBJECTS_MIGRATION: Migration =
  "ALTER TABLE anchors ADD COLUMN subject TEXT NOT NULL DEFAULT ''";

/** One anchor, with the code that it was confirmed against. */
export interface Baseline extends NoteRef, AnchoredFile {
  written: string;
  declared: 0 | 1;
  /** `pending` waits for the index. `dismissed` is gone, and its note was confirmed without it. */
  state: AnchorState | 'pending' | 'dismissed';
  asOf: number | null;
  symbolId: string;
  name: string;
  hash: string;
  source: string;
  subject?: string;
}

export interface AnchoredFile {
  root: string;
  path: string;
  seen: string;
}

const NOTE_REF = 'repo_id AS repoId, kind, holder_id AS id';
const ROWS = `SELECT ${NOTE_REF}, written, declared, state, as_of AS asOf, root,
  symbol_id AS symbolId, path, seen, name, hash, source, subject FROM anchors`;
const IS_NOTE = 'repo_id = @repoId AND kind = @kind AND holder_id = @id';
const IS_SHOWN = "state IN ('fresh', 'changed', 'gone')";

/** The table of anchors. It is in the user database, since the code of a baseline may exist nowhere else. */
export class AnchorTable {
  /** These quote code, and are made again after a start, so they are not stored. */
  private readonly changes = new Map<string, string>();

  constructor(private readonly database: Database) {}

  of({ repoId, kind, id }: NoteRef): Baseline[] {
    return this.all(`${ROWS} WHERE ${IS_NOTE} ORDER BY rowid`, { repoId, kind, id });
  }

  anchorsOf({ repoId, kind, id }: NoteRef): Anchor[] {
    const sql = `SELECT iif(symbol_id = '', written, symbol_id) AS symbol, state, source <> '' AS hasSource
      FROM anchors WHERE ${IS_NOTE} AND +${IS_SHOWN} ORDER BY rowid`;
    const rows = this.all<Anchor & { hasSource: number }>(sql, { repoId, kind, id });
    const anchors = rows.map(({ hasSource, ...anchor }): Anchor => {
      const change =
        hasSource &&
        anchor.state === 'changed' &&
        this.changes.get(keyOf({ repoId, kind, id }) + anchor.symbol);
      return change ? { ...anchor, change } : anchor;
    });
    return [...new Map(anchors.map((anchor) => [anchor.symbol, anchor])).values()];
  }

  noteChange(baseline: Baseline, change: string): void {
    this.changes.set(keyOf(baseline) + baseline.symbolId, change);
  }

  refsOf(repoId: string, symbolId: string): NoteRef[] {
    const sql = `SELECT ${NOTE_REF} FROM anchors
      WHERE repo_id = ? AND symbol_id = ? AND +${IS_SHOWN} ORDER BY rowid DESC`;
    return this.all(sql, repoId, symbolId);
  }

  ofKind(repoId: string, kind: NoteKind): NoteRef[] {
    return this.all(
      `SELECT DISTINCT ${NOTE_REF} FROM anchors WHERE repo_id = ? AND kind = ?`,
      repoId,
      kind,
    );
  }

  staleRefs(repoId: string): NoteRef[] {
    const sql = `SELECT DISTINCT ${NOTE_REF} FROM anchors
      WHERE repo_id = ? AND state IN ('changed', 'gone')`;
    return this.all(sql, repoId);
  }

  hasAny(repoId: string): boolean {
    return this.all('SELECT 1 FROM anchors WHERE repo_id = ? LIMIT 1', repoId).length > 0;
  }

  files(repoId: string): AnchoredFile[] {
    const sql = "SELECT DISTINCT root, path, seen FROM anchors WHERE repo_id = ? AND path <> ''";
    return this.all(sql, repoId);
  }

  inFile(repoId: string, { root, path, seen }: AnchoredFile): Baseline[] {
    const sql = `${ROWS} WHERE repo_id = ? AND root = ? AND path = ? AND seen = ?`;
    return this.all(sql, repoId, root, path, seen);
  }

  changed(repoId: string): Baseline[] {
    return this.all(`${ROWS} WHERE repo_id = ? AND state = 'changed'`, repoId);
  }

  /** Those whose symbol may turn up in any file. */
  unplaced(repoId: string): Baseline[] {
    return this.all(`${ROWS} WHERE repo_id = ? AND state IN ('pending', 'gone')`, repoId);
  }

  replace({ repoId, kind, id }: NoteRef, baselines: readonly Baseline[]): void {
    const insert = `INSERT INTO anchors VALUES (@repoId, @kind, @id, @written, @declared, @state,
      @asOf, @root, @symbolId, @path, @seen, @name, @hash, @source, @subject)`;
    this.together(() => {
      prepared(this.database, `DELETE FROM anchors WHERE ${IS_NOTE}`).run({ repoId, kind, id });
      for (const baseline of baselines)
        prepared(this.database, insert).run({ subject: '', ...baseline });
    });
  }

  together(write: () => void): void {
    this.database.transaction(write)();
  }

  forget(repoId: string): void {
    prepared(this.database, 'DELETE FROM anchors WHERE repo_id = ?').run(repoId);
  }

  private all<Row>(sql: string, ...values: unknown[]): Row[] {
    return prepared<Row>(this.database, sql).all(...values);
  }
}
