import { prepared, type Database } from '../../platform/database/connection';
import type { Head } from '../../platform/git/refs';
import { createSearchTables, dropSearchTables } from './search-rows';

export interface CheckoutRow extends Head {
  id: number;
  root: string;
  complete: number;
  indexedAt: string | null;
}

const SELECT = `SELECT id, root, complete, branch, indexed_commit AS "commit",
  indexed_at AS indexedAt FROM checkouts`;

export function checkoutAt(database: Database, root: string): CheckoutRow | undefined {
  return prepared<CheckoutRow>(database, `${SELECT} WHERE root = ?`).get(root);
}

export function allCheckouts(database: Database): CheckoutRow[] {
  return prepared<CheckoutRow>(database, SELECT).all();
}

/** Differs whenever any graph of the repository does. */
export function revisionsOf(database: Database, repoId: string): string {
  const sql = "SELECT group_concat(id || ':' || revision) FROM checkouts WHERE repo_id = ?";
  return prepared<string>(database, sql).pluck().get(repoId) ?? '';
}

export function insertCheckout(database: Database, repoId: string, root: string): number {
  const insert = prepared(database, 'INSERT INTO checkouts (repo_id, root) VALUES (?, ?)');
  const id = Number(insert.run(repoId, root).lastInsertRowid);
  createSearchTables(database, id);
  return id;
}

/** Empties a checkout's graph. It keeps its id, as a query may be holding that. */
export function clearCheckout(database: Database, id: number): void {
  const files = 'SELECT id FROM files WHERE checkout_id = ?';
  for (const table of ['edges', 'http_sites', 'resolutions']) {
    prepared(database, `DELETE FROM ${table} WHERE file_id IN (${files})`).run(id);
  }
  for (const table of [
    'unresolved_calls',
    'unresolved_accesses',
    'symbols',
    'files',
    'ledger',
    'baselines',
  ]) {
    prepared(database, `DELETE FROM ${table} WHERE checkout_id = ?`).run(id);
  }
  dropSearchTables(database, id);
  createSearchTables(database, id);
  markComplete(database, id, false);
  raiseRevision(database, id);
}

export function deleteCheckout(database: Database, id: number): void {
  clearCheckout(database, id);
  dropSearchTables(database, id);
  prepared(database, 'DELETE FROM checkouts WHERE id = ?').run(id);
}

export function markComplete(database: Database, id: number, complete: boolean): void {
  prepared(database, 'UPDATE checkouts SET complete = ? WHERE id = ?').run(Number(complete), id);
}

export function markHead(database: Database, id: number, { branch, commit }: Head): void {
  const sql = 'UPDATE checkouts SET branch = ?, indexed_commit = ? WHERE id = ?';
  prepared(database, sql).run(branch, commit, id);
}

export function markIndexedAt(database: Database, id: number, time: string): void {
  prepared(database, 'UPDATE checkouts SET indexed_at = ? WHERE id = ?').run(time, id);
}

export function raiseRevision(database: Database, id: number): void {
  prepared(database, 'UPDATE checkouts SET revision = revision + 1 WHERE id = ?').run(id);
}
