import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { systemCodeOf } from '../../../../platform/errors';
import { stampFrom } from '../../../../platform/file-stamp';
import type { Logger } from '../../../../platform/log';
import type { VectorHost } from '../../../../search';
import type { Found } from '../../../files/folders';
import type { FileChange } from '../../../files/follower';
import { NoteIndex } from '../../../note-index';
import { readDocument, type Document } from './document';
import { IndexRows, type Entry } from './index-rows';
import { keyOf, LinkIndex } from './links';
import { ARCHIVED } from './paths';

export interface Archived {
  /** As it would be once restored. */
  document: Document;
  /** The file's present path. */
  path: string;
  archivedAt: number;
}

export interface DocumentChange {
  before: Document | undefined;
  after: Document | undefined;
}

/** Larger files are not notes, and reading one would hold up every answer. */
const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** What one brain's files held when they were last looked at, in memory and in `rows`. */
export class BrainIndex {
  readonly byPath = new Map<string, Document>();
  readonly notes: NoteIndex<Document>;
  readonly archived = new Map<string, Archived>();
  readonly links = new LinkIndex();
  /** Those of archived files. */
  readonly archivedLinks = new LinkIndex();

  private rows: IndexRows;
  private readonly log: Logger;
  private readonly entries: Map<string, Entry>;
  /** By key, and by the key of the bare name. */
  private readonly byName = new Map<string, Set<Document>>();

  constructor(
    databasePath: string,
    private readonly idPrefix: string,
    host: VectorHost,
  ) {
    const log = (this.log = host.log);
    this.notes = new NoteIndex(host, ({ id }) => this.bodyOf(id.slice(idPrefix.length)));
    this.rows = new IndexRows(databasePath, log);
    this.entries = this.rows.entries();
    for (const [path, entry] of this.entries) this.enter(path, entry);
  }

  stamps(): Map<string, string> {
    return new Map(Array.from(this.entries, ([path, { stamp }]) => [path, stamp]));
  }

  /** Takes in these files as they are now. One that is not found has gone. */
  update(files: FileChange[], { hidden = false } = {}): DocumentChange[] {
    const reads = files.map(([path, found]) => {
      const read = found && !hidden ? this.read(path, found) : undefined;
      return { path, stamp: found && stampFrom(found.stats), body: '', ...read };
    });
    let added: (Entry | undefined)[] = [];
    this.store(() => {
      added = reads.map(({ path, stamp, document, body }) => {
        const entry = this.entries.get(path);
        if (entry) this.rows.remove(entry);
        return stamp === undefined ? undefined : this.rows.add(path, stamp, document, body);
      });
    });
    return reads.map(({ path }, index) => {
      const before = this.byPath.get(path);
      this.leave(path);
      const entry = added[index];
      if (entry) this.enter(path, entry);
      const after = this.byPath.get(path);
      if (before && !after) this.notes.delete(before.id);
      return { before, after };
    });
  }

  /** The document that a link's target names. A bare name must be that of only one. */
  named(target: string): Document | undefined {
    const named = this.byName.get(keyOf(target));
    return named?.size === 1 ? named.values().next().value : undefined;
  }

  bodyOf(path: string): string {
    const entry = this.entries.get(path);
    return entry ? this.rows.bodyAt(entry.row) : '';
  }

  scrub(): void {
    this.rows.scrub();
  }

  requireOpen(): void {
    this.rows.requireOpen();
  }

  close(): void {
    this.notes.vectors.clear();
    this.rows.close();
  }

  private read(path: string, found: Found): { document?: Document; body: string } {
    const original = ARCHIVED.exec(path)?.[1] ?? path;
    const file = { id: this.idPrefix + original, path: original, modifiedAt: found.stats.mtimeMs };
    const unread = (warning: string): { document: Document; body: string } => {
      const { document } = readDocument({ ...file, bytes: Buffer.alloc(0) });
      return { document: { ...document, warning }, body: '' };
    };
    if (found.stats.size > MAX_FILE_BYTES) return unread('The file is too large to be searched.');
    try {
      return readDocument({ ...file, bytes: readFileSync(found.absolute) });
    } catch (error) {
      return unread(`The file cannot be read (${systemCodeOf(error) ?? 'unknown cause'}).`);
    }
  }

  /** On a full disk the index moves into memory, as the files can still be read. */
  private store(write: () => void): void {
    try {
      this.rows.together(write);
    } catch (error) {
      if (!/^SQLITE_(FULL|IOERR|READONLY)/.test(systemCodeOf(error) ?? '')) throw error;
      this.log.error("A brain's index cannot be written, and is kept in memory", error);
      const inMemory = new IndexRows(undefined, this.log);
      for (const [path, { row, stamp, document }] of [...this.entries]) {
        this.entries.set(path, inMemory.add(path, stamp, document, this.rows.bodyAt(row)));
      }
      this.rows.close();
      this.rows = inMemory;
      this.rows.together(write);
    }
  }

  private enter(path: string, entry: Entry): void {
    this.entries.set(path, entry);
    const { document } = entry;
    if (!document) return;
    const seconds = ARCHIVED.exec(path)?.[2];
    if (seconds !== undefined) {
      this.archived.set(path, { document, path, archivedAt: Number(seconds) * 1000 });
      return this.archivedLinks.add(document);
    }
    this.byPath.set(path, document);
    this.notes.set(document);
    this.links.add(document);
    for (const name of namesOf(path)) {
      this.byName.set(name, (this.byName.get(name) ?? new Set<Document>()).add(document));
    }
  }

  private leave(path: string): void {
    const { document } = this.entries.get(path) ?? {};
    this.entries.delete(path);
    if (!document) return;
    if (this.archived.delete(path)) return this.archivedLinks.remove(document);
    this.byPath.delete(path);
    this.links.remove(document);
    for (const name of namesOf(path)) {
      this.byName.get(name)?.delete(document);
      if (this.byName.get(name)?.size === 0) this.byName.delete(name);
    }
  }
}

/** The keys by which a link can name this path. */
export function namesOf(path: string): string[] {
  return [keyOf(path), keyOf(posix.basename(path))];
}
