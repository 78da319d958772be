import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pause, systemClock } from '../clock';
import { CairnError } from '../errors';
import type { Database } from './connection';

const PAGES_AT_A_TIME = 512;
const RETRY_MS = 50;
const LONGEST_WAIT_MS = 60_000;
/** The length of a b-tree page's header, by its first byte. No other page begins with one of these. */
const HEADER_BYTES: Partial<Record<number, number>> = { 2: 12, 5: 12, 10: 8, 13: 8 };
/** SQLite keeps its locks at this offset, where it stores nothing and Windows refuses a read. */
const LOCK_OFFSET = 2 ** 30;

/**
 * Takes the last traces of deleted rows out of a database that is in use, and has `secure_delete` on.
 * VACUUM would hold the write lock throughout, on whichever thread it ran.
 *
 * `secure_delete` zeroes a row where it is, but not the copy that SQLite may leave in a page's
 * unallocated space when it moves rows between pages. This zeroes that space, which nothing reads.
 */
export class Scrubber {
  /** Closing it would release the locks that SQLite holds on the file, so it outlives the database. */
  private descriptor: number | undefined;

  /** No other connection may write to the database that is scrubbed. */
  async scrub(database: Database): Promise<void> {
    const descriptor = (this.descriptor ??= openSync(database.name, 'r+'));
    const pageSize = database.pragma('page_size', { simple: true }) as number;
    const page = Buffer.alloc(pageSize);
    // The first page holds the schema.
    let offset = pageSize;
    do {
      for (let waited = 0; !emptyLog(database); waited += RETRY_MS) {
        if (waited > LONGEST_WAIT_MS) throw heldOpen(database);
        await pause(systemClock, RETRY_MS);
      }
      const end = Math.min(fstatSync(descriptor).size, offset + PAGES_AT_A_TIME * pageSize);
      for (; offset < end; offset += pageSize) {
        if (offset !== LOCK_OFFSET) zeroUnallocated(descriptor, offset, page);
      }
      // A cached page would bring its old bytes back when it is next written.
      database.pragma('shrink_memory');
      await nextTurn();
    } while (offset < fstatSync(descriptor).size);
    fsyncSync(descriptor);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

/** Moves the write-ahead log into the file. False while a reader, such as a backup, still needs it. */
function emptyLog(database: Database): boolean {
  const timeout = database.pragma('busy_timeout', { simple: true }) as number;
  database.pragma('busy_timeout = 0');
  try {
    return database.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
  } finally {
    database.pragma(`busy_timeout = ${timeout}`);
  }
}

/** That space lies between the pointers to a page's cells and the first of the cells. */
function zeroUnallocated(descriptor: number, offset: number, page: Buffer): void {
  if (readSync(descriptor, page, 0, page.length, offset) < page.length) return;
  const header = HEADER_BYTES[page.readUInt8(0)];
  if (header === undefined) return;
  const start = header + 2 * page.readUInt16BE(3);
  const unallocated = page.subarray(start, page.readUInt16BE(5));
  const zeros = Buffer.alloc(unallocated.length);
  if (!unallocated.equals(zeros)) writeSync(descriptor, zeros, 0, zeros.length, offset + start);
}

function heldOpen({ name }: Database): CairnError {
  const message = `The rows are deleted, but traces remain while another program is reading ${name}.`;
  return new CairnError('conflict', message, 'Close that program, then forget it again.');
}
