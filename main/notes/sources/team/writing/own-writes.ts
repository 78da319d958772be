import { join } from 'node:path';
import { digestOf } from '../../../../history';
import { prepared, type Database } from '../../../../platform/database/connection';
import type { Migration } from '../../../../platform/database/user-db';

export const TEAM_MIGRATION: Migration =
  'CREATE TABLE team_writes (digest TEXT PRIMARY KEY) WITHOUT ROWID;';

/**
 * Tells a text that Cairn wrote to a store from one that a person has touched. With a `source`, it
 * tells which memory was shared there, which the entry itself must not name. It keeps only hashes.
 */
export class OwnWrites {
  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {}

  add(path: string, text: string, source = ''): void {
    const sql = 'INSERT OR IGNORE INTO team_writes VALUES (?)';
    prepared(this.database, sql).run(this.digest(path, text, source));
  }

  has(path: string, text: string, source = ''): boolean {
    const sql = 'SELECT 1 FROM team_writes WHERE digest = ?';
    return prepared(this.database, sql).get(this.digest(path, text, source)) !== undefined;
  }

  private digest(path: string, text: string, source: string): string {
    return digestOf(JSON.stringify([join(this.folder, path), text, source]));
  }
}
