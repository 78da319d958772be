import { prepared, type Database } from '../../platform/database/connection';
import { ROOT } from '../../platform/paths';
import type { SkipReason } from '../files/source-file';

/** What the indexer last saw at a path. The schema explains the fields. */
export interface LedgerEntry {
  path: string;
  stamp: string;
  hash: string;
  parseKey: string;
  fileId: number | null;
  symbolCount: number;
  provides: string | null;
  problems: string;
  skipReason: SkipReason | null;
  skipMessage: string | null;
}

/** The record of which version of each file a checkout's graph holds. */
export class Ledger {
  /** New stamps of unchanged files wait for a real change, so that idling writes nothing. */
  private readonly restamped = new Map<string, string>();

  constructor(
    private readonly database: Database,
    private readonly checkoutId: number,
  ) {}

  get(path: string): LedgerEntry | undefined {
    const entry = prepared<LedgerEntry>(
      this.database,
      `SELECT path, stamp, hash, parse_key AS parseKey, file_id AS fileId, symbol_count AS symbolCount, provides,
         problems, skip_reason AS skipReason, skip_message AS skipMessage
       FROM ledger WHERE checkout_id = ? AND path = ?`,
    ).get(this.checkoutId, path);
    if (entry) entry.stamp = this.restamped.get(path) ?? entry.stamp;
    return entry;
  }

  /** The path `scope` if it has an entry, and those below it. */
  pathsWithin(scope: string): string[] {
    const select = 'SELECT path FROM ledger WHERE checkout_id = @id';
    // "0" is the character after "/".
    const below = `${select} AND path > @scope || '/' AND path < @scope || '0'`;
    const sql = scope === ROOT ? select : `${select} AND path = @scope UNION ALL ${below}`;
    return prepared<string>(this.database, sql).pluck().all({ id: this.checkoutId, scope });
  }

  /** Every file that the resolver reads. */
  parsed(): { path: string; provides: string }[] {
    const sql = 'SELECT path, provides FROM ledger WHERE checkout_id = ? AND provides IS NOT NULL';
    return prepared<{ path: string; provides: string }>(this.database, sql).all(this.checkoutId);
  }

  /** The hash of each file that is indexed, and of each lock file, by its path. */
  sourceHashes(): Map<string, string> {
    const sql = `SELECT path, hash FROM ledger
      WHERE checkout_id = ? AND (file_id IS NOT NULL OR skip_reason = 'lock_file')`;
    return new Map(prepared<[string, string]>(this.database, sql).raw().all(this.checkoutId));
  }

  put(entry: LedgerEntry): void {
    this.restamped.delete(entry.path);
    prepared(
      this.database,
      `INSERT OR REPLACE INTO ledger (checkout_id, path, stamp, hash, parse_key, file_id,
         symbol_count, provides, problems, skip_reason, skip_message)
       VALUES (?, @path, @stamp, @hash, @parseKey, @fileId, @symbolCount,
         @provides, @problems, @skipReason, @skipMessage)`,
    ).run(this.checkoutId, entry);
  }

  delete(path: string): void {
    this.restamped.delete(path);
    const sql = 'DELETE FROM ledger WHERE checkout_id = ? AND path = ?';
    prepared(this.database, sql).run(this.checkoutId, path);
  }

  restamp(path: string, stamp: string): void {
    this.restamped.set(path, stamp);
  }

  writeStamps(): void {
    const sql = 'UPDATE ledger SET stamp = ? WHERE checkout_id = ? AND path = ?';
    for (const [path, stamp] of this.restamped) {
      prepared(this.database, sql).run(stamp, this.checkoutId, path);
    }
    this.restamped.clear();
  }
}
