import { prepared, type Database } from '../../platform/database/connection';

/** A row of `history_files`. */
export interface Baseline {
  path: string;
  hash: string;
  blob: string;
  text: Uint8Array | null;
  outline: Uint8Array | null;
}

export interface Progress {
  commit_id: string | null;
  reflog_offset: number;
  commits_read: number;
}

/** What history last saw of one checkout: its files, and how far git had come. */
export class Baselines {
  constructor(
    private readonly database: Database,
    private readonly repoId: string,
    readonly root: string,
  ) {}

  static allOf(database: Database, repoId: string): Baselines[] {
    const sql = 'SELECT root FROM history_checkouts WHERE repo_id = ?';
    const roots = prepared<string>(database, sql).pluck().all(repoId);
    return roots.map((root) => new Baselines(database, repoId, root));
  }

  /** Undefined until every file has a baseline. */
  progress(): Progress | undefined {
    const sql = 'SELECT * FROM history_checkouts WHERE root = ? AND repo_id = ?';
    return prepared<Progress>(this.database, sql).get(this.root, this.repoId);
  }

  setHead(commit: string | null, reflogOffset: number): void {
    const sql = `INSERT INTO history_checkouts VALUES (?, ?, ?, ?, 0) ON CONFLICT DO UPDATE
      SET commit_id = excluded.commit_id, reflog_offset = excluded.reflog_offset`;
    prepared(this.database, sql).run(this.root, this.repoId, commit, reflogOffset);
  }

  setCommitsRead(count: number): void {
    const sql = 'UPDATE history_checkouts SET commits_read = max(commits_read, ?) WHERE root = ?';
    prepared(this.database, sql).run(count, this.root);
  }

  get(path: string): Baseline | undefined {
    const sql = 'SELECT * FROM history_files WHERE root = ? AND path = ?';
    return prepared<Baseline>(this.database, sql).get(this.root, path);
  }

  hashes(): Map<string, string> {
    const sql = 'SELECT path, hash FROM history_files WHERE root = ?';
    return new Map(prepared<[string, string]>(this.database, sql).raw().all(this.root));
  }

  /** The paths whose text is kept here. At the beginning, those that git does not have. */
  uncommitted(): string[] {
    const sql = 'SELECT path FROM history_files WHERE root = ? AND text IS NOT NULL';
    return prepared<string>(this.database, sql).pluck().all(this.root);
  }

  /** Those for which an outline stands in. */
  held(): Baseline[] {
    const sql = 'SELECT * FROM history_files WHERE root = ? AND outline IS NOT NULL';
    return prepared<Baseline>(this.database, sql).all(this.root);
  }

  put(baseline: Baseline): void {
    const sql = `INSERT OR REPLACE INTO history_files
      VALUES (?, @path, @hash, @blob, @text, @outline)`;
    prepared(this.database, sql).run(this.root, baseline);
  }

  delete(path: string): void {
    const sql = 'DELETE FROM history_files WHERE root = ? AND path = ?';
    prepared(this.database, sql).run(this.root, path);
  }

  clear(): void {
    prepared(this.database, 'DELETE FROM history_checkouts WHERE root = ?').run(this.root);
    prepared(this.database, 'DELETE FROM history_files WHERE root = ?').run(this.root);
  }
}
