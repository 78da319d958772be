import { prepared, type Database } from '../../platform/database/connection';

const OF_CHECKOUT = `FROM files LEFT JOIN resolutions ON file_id = files.id
  WHERE checkout_id = ? AND NOT is_text`;

/** Knows which of a checkout's files must be resolved, and which a change would add to them. */
export class Resolutions {
  /** Their ids. Each is also marked in the database, so that a kill loses none. */
  readonly waiting: Set<number>;
  private reads: Map<number, Uint32Array> | undefined;

  constructor(
    private readonly database: Database,
    private readonly checkoutId: number,
  ) {
    const sql = `SELECT files.id ${OF_CHECKOUT} AND file_id IS NULL`;
    this.waiting = new Set(prepared<number>(database, sql).pluck().all(checkoutId));
  }

  record(fileId: number, edgeCount: number, keys: Uint32Array): void {
    const reads = keys.toSorted();
    prepared(
      this.database,
      'INSERT OR REPLACE INTO resolutions (file_id, edge_count, reads) VALUES (?, ?, ?)',
    ).run(fileId, edgeCount, Buffer.from(reads.buffer));
    this.reads?.set(fileId, reads);
    this.waiting.delete(fileId);
  }

  invalidate(fileId: number): void {
    if (this.waiting.has(fileId)) return;
    this.forget(fileId);
    this.waiting.add(fileId);
  }

  /** Invalidates each file that looked up one of these keys. */
  invalidateReaders(changedKeys: Iterable<number>): void {
    for (const fileId of this.readersOf(changedKeys)) this.invalidate(fileId);
  }

  readersOf(keys: Iterable<number>): number[] {
    const sorted = Uint32Array.from(keys).sort();
    if (sorted.length === 0) return [];
    const readers: number[] = [];
    for (const [fileId, reads] of (this.reads ??= this.loadReads())) {
      if (intersect(reads, sorted)) readers.push(fileId);
    }
    return readers;
  }

  forget(fileId: number): void {
    prepared(this.database, 'DELETE FROM resolutions WHERE file_id = ?').run(fileId);
    this.reads?.delete(fileId);
    this.waiting.delete(fileId);
  }

  trim(): void {
    this.reads = undefined;
  }

  private loadReads(): Map<number, Uint32Array> {
    const sql = `SELECT file_id, reads ${OF_CHECKOUT} AND file_id IS NOT NULL`;
    const rows = prepared<[number, Buffer]>(this.database, sql).raw().all(this.checkoutId);
    // The copy aligns the bytes.
    return new Map(rows.map(([id, blob]) => [id, new Uint32Array(new Uint8Array(blob).buffer)]));
  }
}

function intersect(first: Uint32Array, second: Uint32Array): boolean {
  if (first.length > second.length) return intersect(second, first);
  return first.some((key) => contains(second, key));
}

function contains(sorted: Uint32Array, key: number): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}
