import { createHash } from 'node:crypto';
import { prepared, type Database } from '../../platform/database/connection';
import type { Migration } from '../../platform/database/user-db';

export const CATALOG_MIGRATION: Migration = `
CREATE TABLE repositories (
  id TEXT PRIMARY KEY COLLATE NOCASE,
  -- Its main checkout.
  root TEXT NOT NULL,
  embed INTEGER NOT NULL,
  history INTEGER NOT NULL,
  -- A removed repository keeps its id, so that its memories never pass to another of its name.
  removed INTEGER NOT NULL
);

CREATE TABLE checkouts (
  root TEXT PRIMARY KEY,
  repo_id TEXT NOT NULL,
  watch INTEGER NOT NULL
);
`;

export const FORGOTTEN_ROOTS_MIGRATION: Migration = `
-- All that is kept of a forgotten repository, so that it is not indexed again unasked.
CREATE TABLE forgotten_roots (hash TEXT PRIMARY KEY) WITHOUT ROWID;
`;

export interface Repository {
  id: string;
  root: string;
  embed: boolean;
  history: boolean;
  removed: boolean;
}

export interface CheckoutRecord {
  root: string;
  repoId: string;
  watch: boolean;
}

type Stored<Record> = { [Key in keyof Record]: Record[Key] extends boolean ? number : Record[Key] };

/** What the user has asked to be indexed and watched. The graphs can be rebuilt from this. */
export class Catalog {
  /** Every call asks for these. */
  private known: readonly Repository[] | undefined;

  constructor(private readonly database: Database) {}

  /** Removed ones come last. */
  everKnown(): readonly Repository[] {
    const sql = 'SELECT * FROM repositories ORDER BY removed, id';
    return (this.known ??= prepared<Stored<Repository>>(this.database, sql)
      .all()
      .map((row) => ({
        ...row,
        embed: !!row.embed,
        history: !!row.history,
        removed: !!row.removed,
      })));
  }

  repositories(): Repository[] {
    return this.everKnown().filter(({ removed }) => !removed);
  }

  repository(id: string): Repository | undefined {
    return this.repositories().find((repository) => isSameId(repository.id, id));
  }

  checkouts(): CheckoutRecord[] {
    const sql = 'SELECT root, repo_id AS repoId, watch FROM checkouts ORDER BY root';
    const rows = prepared<Stored<CheckoutRecord>>(this.database, sql).all();
    return rows.map((row) => ({ ...row, watch: !!row.watch }));
  }

  /** Saves a repository together with its main checkout. */
  saveRepository({ id, root, embed, history }: Omit<Repository, 'removed'>, watch: boolean): void {
    this.known = undefined;
    this.database.transaction(() => {
      const sql = 'INSERT OR REPLACE INTO repositories VALUES (?, ?, ?, ?, 0)';
      prepared(this.database, sql).run(id, root, Number(embed), Number(history));
      this.saveCheckout({ root, repoId: id, watch });
    })();
  }

  moveRepository(id: string, root: string): void {
    this.known = undefined;
    prepared(this.database, 'UPDATE repositories SET root = ? WHERE id = ?').run(root, id);
  }

  saveCheckout({ root, repoId, watch }: CheckoutRecord): void {
    const sql = 'INSERT OR REPLACE INTO checkouts VALUES (?, ?, ?)';
    prepared(this.database, sql).run(root, repoId, Number(watch));
  }

  deleteCheckout(root: string): void {
    prepared(this.database, 'DELETE FROM checkouts WHERE root = ?').run(root);
  }

  wasRemoved(root: string): boolean {
    if (this.everKnown().some((each) => each.removed && each.root === root)) return true;
    const select = 'SELECT 1 FROM forgotten_roots WHERE hash = ?';
    return prepared(this.database, select).get(hashOf(root)) !== undefined;
  }

  removeRepository(id: string, forget: boolean): void {
    const root = forget ? this.repository(id)?.root : undefined;
    this.known = undefined;
    const change = forget ? 'DELETE FROM repositories' : 'UPDATE repositories SET removed = 1';
    this.database.transaction(() => {
      prepared(this.database, `${change} WHERE id = ?`).run(id);
      prepared(this.database, 'DELETE FROM checkouts WHERE repo_id = ?').run(id);
      if (root)
        prepared(this.database, 'REPLACE INTO forgotten_roots VALUES (?)').run(hashOf(root));
    })();
  }
}

function hashOf(root: string): string {
  return createHash('sha256').update(root).digest('hex');
}

/** Stands for the folder of a repository whose own now holds another project. Nothing is there. */
export function formerRoot({ id, root }: Repository): string {
  return `${root} (formerly ${id})`;
}

/** Ids name folders too, and some disks ignore case. */
export function isSameId(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}
