import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { connect, prepared, vacuum, type Database } from '../../../../platform/database/connection';
import { openIndexDb } from '../../../../platform/database/index-db';
import { CairnError } from '../../../../platform/errors';
import { VERSION } from '../../../../platform/installation';
import type { Logger } from '../../../../platform/log';
import type { Document } from './document';

const FORMAT = {
  schema: `
CREATE TABLE files (
  row INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  stamp TEXT NOT NULL,
  -- JSON. Null for a file that was taken out of the index, until it changes.
  document TEXT,
  body TEXT NOT NULL
);`,
  // Raise the number when the same file would give another row.
  revision: `${VERSION} 2`,
};

export interface Entry {
  row: number;
  /** Differs whenever the file may have changed. */
  stamp: string;
  document: Document | undefined;
}

/** One brain's index on the disk, which spares each start the reading of every file. */
export class IndexRows {
  private readonly connection: Database;

  /** Without a path, or where that cannot be written, it lives in memory. */
  constructor(path: string | undefined, log: Logger) {
    this.connection = (path && openOnDisk(path, log)) || connect(':memory:').exec(FORMAT.schema);
  }

  entries(): Map<string, Entry> {
    const sql = 'SELECT path, row, stamp, document FROM files ORDER BY row';
    const rows = prepared<[string, number, string, string | null]>(this.database, sql).raw().all();
    return new Map(
      rows.map(([path, row, stamp, json]) => {
        const document = json === null ? undefined : (JSON.parse(json) as Document);
        return [path, { row, stamp, document }];
      }),
    );
  }

  add(path: string, stamp: string, document: Document | undefined, body: string): Entry {
    const sql = 'INSERT INTO files (path, stamp, document, body) VALUES (?, ?, ?, ?)';
    const json = document ? JSON.stringify(document) : null;
    const { lastInsertRowid } = prepared(this.database, sql).run(path, stamp, json, body);
    return { row: Number(lastInsertRowid), stamp, document };
  }

  remove({ row }: Entry): void {
    prepared(this.database, 'DELETE FROM files WHERE row = ?').run(row);
  }

  bodyAt(row: number): string {
    const sql = 'SELECT body FROM files WHERE row = ?';
    return prepared<string>(this.database, sql).pluck().get(row) ?? '';
  }

  together(work: () => void): void {
    this.database.transaction(work)();
  }

  /** Leaves no trace in the file of the rows that were removed. */
  scrub(): void {
    vacuum(this.database);
  }

  /** A call can outlive its brain, when the repository is removed meanwhile. */
  requireOpen(): void {
    if (this.connection.open) return;
    const message = 'The brain was closed: its repository was removed, or Cairn is stopping.';
    throw new CairnError('cancelled', message, 'Call again if it is still there.');
  }

  close(): void {
    this.connection.close();
  }

  private get database(): Database {
    this.requireOpen();
    return this.connection;
  }
}

function openOnDisk(path: string, log: Logger): Database | undefined {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const database = openIndexDb(path, FORMAT, log);
    database.pragma('secure_delete = ON');
    return database;
  } catch (error) {
    log.error("A brain's index cannot be written, and is kept in memory", error);
    return undefined;
  }
}
