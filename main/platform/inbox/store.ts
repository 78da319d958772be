import { prepared, type Database } from '../database/connection';

export const INBOX_MIGRATION = `
CREATE TABLE inbox_items (
  item_id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  repo_id TEXT,
  title TEXT NOT NULL,
  data TEXT NOT NULL,
  created_at TEXT NOT NULL,
  settled_at TEXT,
  outcome TEXT,
  undo TEXT
);
CREATE UNIQUE INDEX inbox_open ON inbox_items (kind, key) WHERE settled_at IS NULL;
`;

export interface InboxRow {
  item_id: number;
  kind: string;
  key: string;
  repo_id: string | null;
  title: string;
  data: string;
  created_at: string;
  settled_at: string | null;
  outcome: string | null;
  undo: string | null;
}

/** How many settled items are kept, to be read back or undone. */
const SETTLED_KEPT = 200;

export class InboxStore {
  constructor(private readonly database: Database) {}

  byId(id: number): InboxRow | undefined {
    return this.rows('SELECT * FROM inbox_items WHERE item_id = ?').get(id);
  }

  openOne(kind: string, key: string): InboxRow | undefined {
    const select = 'SELECT * FROM inbox_items WHERE kind = ? AND key = ? AND settled_at IS NULL';
    return this.rows(select).get(kind, key);
  }

  open(): InboxRow[] {
    return this.rows('SELECT * FROM inbox_items WHERE settled_at IS NULL ORDER BY item_id').all();
  }

  openOfKind(kind: string): InboxRow[] {
    const select =
      'SELECT * FROM inbox_items WHERE kind = ? AND settled_at IS NULL ORDER BY item_id';
    return this.rows(select).all(kind);
  }

  settled(): InboxRow[] {
    return this.rows(
      `SELECT * FROM inbox_items WHERE settled_at IS NOT NULL
       ORDER BY settled_at DESC, item_id DESC`,
    ).all();
  }

  countOpen(): number {
    const count = 'SELECT count(*) AS open FROM inbox_items WHERE settled_at IS NULL';
    return prepared<{ open: number }>(this.database, count).get()?.open ?? 0;
  }

  /** Stores a new row, or replaces the one that has its id. */
  put(row: Omit<InboxRow, 'item_id'> & { item_id: number | null }): number {
    const replace = `REPLACE INTO inbox_items VALUES (
      :item_id, :kind, :key, :repo_id, :title, :data, :created_at, :settled_at, :outcome, :undo
    )`;
    return Number(prepared(this.database, replace).run(row).lastInsertRowid);
  }

  remove(id: number): void {
    prepared(this.database, 'DELETE FROM inbox_items WHERE item_id = ?').run(id);
  }

  removeSettled(repoId: string): void {
    const remove = 'DELETE FROM inbox_items WHERE repo_id = ? AND settled_at IS NOT NULL';
    prepared(this.database, remove).run(repoId);
  }

  trimSettled(): void {
    const trim = `DELETE FROM inbox_items WHERE item_id IN (
      SELECT item_id FROM inbox_items WHERE settled_at IS NOT NULL
      ORDER BY settled_at DESC, item_id DESC LIMIT -1 OFFSET ?
    )`;
    prepared(this.database, trim).run(SETTLED_KEPT);
  }

  private rows(sql: string) {
    return prepared<InboxRow>(this.database, sql);
  }
}

/** Has a restored database give out no id that a link, a notification or a script still holds. */
export function continueItemIds(replaced: Database, restored: Database): void {
  const own = "FROM sqlite_sequence WHERE name = 'inbox_items'";
  const lastIn = (database: Database): number =>
    prepared<number>(database, `SELECT seq ${own}`).pluck().get() ?? 0;
  const last = Math.max(lastIn(replaced), lastIn(restored));
  prepared(restored, `DELETE ${own}`).run();
  prepared(restored, "INSERT INTO sqlite_sequence VALUES ('inbox_items', ?)").run(last);
}

/** Rewrites what the settled items of a kind keep for an undo. It serves a backup too. */
export function rewriteUndos<Undo>(
  database: Database,
  { repoId, kind }: { repoId: string; kind: string },
  rewrite: (undo: Undo) => Undo,
): void {
  const select =
    'SELECT item_id, undo FROM inbox_items WHERE repo_id = ? AND kind = ? AND undo IS NOT NULL';
  const update = prepared(database, 'UPDATE inbox_items SET undo = ? WHERE item_id = ?');
  for (const [id, undo] of prepared<[number, string]>(database, select).raw().all(repoId, kind)) {
    update.run(JSON.stringify(rewrite(JSON.parse(undo) as Undo)), id);
  }
}

/** For the settled items whose undo would put back these words. It serves a backup too. */
export function dropUndosHolding(database: Database, words: string): void {
  prepared(database, 'UPDATE inbox_items SET undo = NULL WHERE instr(undo, ?)').run(words);
}

export type RemovedItem = Pick<InboxRow, 'item_id' | 'kind'>;

/** Open or settled, of one repository or of none. It serves a backup too. */
export function removeItemsNaming(
  database: Database,
  repoId: string | undefined,
  names: string[],
): RemovedItem[] {
  const remove = `DELETE FROM inbox_items WHERE repo_id IS ?
    AND instr(key || data || coalesce(outcome, '') || coalesce(undo, ''), ?) RETURNING item_id, kind`;
  return names.flatMap((name) => prepared<RemovedItem>(database, remove).all(repoId ?? null, name));
}
