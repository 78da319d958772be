import { basename } from 'node:path';
import { prepared, type Database } from '../../platform/database/connection';
import type { Logger } from '../../platform/log';
import { maskSecrets } from '../../platform/secrets';
import type { FileFacts } from '../extraction/facts';
import type { Content, Skip } from '../files/source-file';
import { isTestPath, languageOf, languageWithId } from '../languages';
import type { FileActivity } from '../model';
import { NO_LINKS, type FileLinks, type SymbolAddress } from '../resolution/links';
import { Resolver } from '../resolution/resolver';
import type { Workspace } from '../resolution/workspace';
import { Baselines } from '../store/baselines';
import { raiseRevision } from '../store/checkout-rows';
import { decodeFacts } from '../store/fact-bytes';
import { Ledger, type LedgerEntry } from '../store/ledger';
import { deleteLinksOf, writeLinks } from '../store/link-rows';
import { readParse, writeParse } from '../store/parses';
import { Resolutions } from '../store/resolutions';
import { readRowIds, writeSymbols, type FileRow } from '../store/symbol-rows';
import type { Transactions } from './transactions';

/** A version of a file that is ready to be written. `facts` are encoded. */
export type FileVersion = { stamp: string; hash: string; parseKey: string } & (
  (Content & ({ facts: Buffer } | { skip: Skip })) | { skip: Skip }
);

type StoredFile = FileRow & { language: string };

/** In memory, facts take about eight times their encoded size. */
const HELD_BYTES = 24 * 1024 * 1024;

/** Keeps one checkout's rows and its resolver in step. Every method leaves both consistent. */
export class GraphWriter {
  readonly ledger: Ledger;
  readonly baselines: Baselines;
  private readonly resolutions: Resolutions;
  private readonly rowIds = new Map<string, number[]>();
  private readonly changedKeys = new Set<number>();
  /** Facts just written, which the resolver is about to ask for. */
  private readonly held = new Map<string, { facts: FileFacts; length: number }>();
  private loadedResolver: Resolver | undefined;
  private heldLength = 0;

  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
    private readonly log: Logger,
    private readonly checkout: { id: number; root: string },
  ) {
    this.ledger = new Ledger(database, checkout.id);
    this.baselines = new Baselines(database, checkout.id);
    this.resolutions = new Resolutions(database, checkout.id);
  }

  /** Replaces what the graph holds for a path; no version removes it. Links follow in `resolve`. */
  write(path: string, version: FileVersion | undefined): FileActivity | undefined {
    this.transactions.join(this.finishTransaction);
    const { resolver } = this;
    const old = this.ledger.get(path);
    const before = old?.provides ? this.loadFacts(path) : undefined;
    const parsed = version && 'facts' in version ? version : undefined;
    const facts = parsed && decodeFacts(parsed.facts);
    const after = facts && isResolved(path, facts) ? facts : undefined;
    if (parsed) writeParse(this.database, parsed.parseKey, parsed.facts);
    if (parsed && after) this.hold(path, after, parsed.facts.length);

    let file = old?.fileId ? this.fileRow(old.fileId) : undefined;
    // A script that gains or loses its `#!` becomes another kind of file.
    const removed = file && file.language !== facts?.language ? this.removeRows(file) : undefined;
    if (removed || !file) file = facts && this.insertFile(path, facts.language);
    const text = facts?.hasSecrets ? maskSecrets(parsed?.text ?? '') : parsed?.text;
    const written = file && this.writeRows(file, text, facts?.symbols);
    if (version) this.ledger.put(entryFor(path, version, facts, file?.id ?? null));
    else this.ledger.delete(path);

    if (before || after) {
      for (const key of resolver.update(path, before, after)) this.changedKeys.add(key);
    }
    if (!removed && !written) return undefined;
    const change = old?.fileId ? (facts ? 'changed' : 'removed') : 'added';
    return { file_path: path, change, symbols: [...(removed ?? []), ...(written ?? [])] };
  }

  /** The ids of the files whose links are out of date. The set is live: it follows later changes. */
  waiting(): ReadonlySet<number> {
    this.resolutions.invalidateReaders(this.changedKeys);
    this.changedKeys.clear();
    return this.resolutions.waiting;
  }

  resolve(fileId: number): void {
    this.transactions.join(this.finishTransaction);
    const file = this.fileRow(fileId);
    if (file.isText) return;
    const links = this.linksOf(file.path);
    writeLinks(this.database, file, links, (address) => this.rowIdOf(address));
    this.resolutions.record(fileId, links.edges.length, links.reads);
  }

  /** Call before `write`, to have the file's present facts among the baselines. */
  keepBaseline(path: string): void {
    this.transactions.join(this.finishTransaction);
    const old = this.ledger.get(path);
    // Against a file that was emptied or half typed, its old faults would pass for new ones.
    const isWhole = old && old.symbolCount > 1 && old.problems === '[]';
    if (!isWhole && this.baselines.holds(path)) return;
    this.baselines.note(path, (old?.provides && readParse(this.database, old.parseKey)) || null);
  }

  get workspace(): Workspace {
    return this.resolver.workspace;
  }

  /** The paths of the files that looked up one of these keys, or may have. */
  readersOf(keys: readonly number[]): string[] {
    const ids = [...this.resolutions.readersOf(keys), ...this.resolutions.waiting];
    return ids.map((id) => this.fileRow(id).path);
  }

  /** Drops what can be loaded again. */
  trim(): void {
    this.loadedResolver?.trim();
    this.resolutions.trim();
    this.rowIds.clear();
    this.held.clear();
    this.heldLength = 0;
  }

  private readonly finishTransaction = (): void => {
    this.waiting();
    this.ledger.writeStamps();
    raiseRevision(this.database, this.checkout.id);
  };

  /** A checkout in which nothing changes never needs one. */
  private get resolver(): Resolver {
    if (this.loadedResolver) return this.loadedResolver;
    const resolver = new Resolver((path) => this.loadFacts(path), basename(this.checkout.root));
    for (const { path, provides } of this.ledger.parsed()) {
      resolver.register(path, JSON.parse(provides) as string[]);
    }
    return (this.loadedResolver = resolver);
  }

  private writeRows(
    file: StoredFile,
    text = '',
    symbols: FileFacts['symbols'] = [],
  ): FileActivity['symbols'] {
    const written = writeSymbols(this.database, file, text, symbols);
    if (file.isText) return written.changes;
    const holders = deleteLinksOf(this.database, file.id, written.removedIds);
    for (const id of [file.id, ...holders]) this.resolutions.invalidate(id);
    this.rowIds.set(file.path, written.rowIds);
    return written.changes;
  }

  private removeRows(file: StoredFile): FileActivity['symbols'] {
    const changes = this.writeRows(file);
    this.resolutions.forget(file.id);
    prepared(this.database, 'DELETE FROM edges WHERE file_id = ?').run(file.id);
    prepared(this.database, 'DELETE FROM files WHERE id = ?').run(file.id);
    return changes;
  }

  private insertFile(path: string, language: string): StoredFile {
    const code = languageWithId(language);
    const { lastInsertRowid } = prepared(
      this.database,
      'INSERT INTO files (checkout_id, path, language, is_test, is_text) VALUES (?, ?, ?, ?, ?)',
    ).run(this.checkout.id, path, language, Number(isTestPath(path, code)), Number(!code));
    return this.fileRow(Number(lastInsertRowid));
  }

  private linksOf(path: string): FileLinks {
    try {
      return this.resolver.resolve(path);
    } catch (error) {
      // One file must not stop an index, and must not pass for one without links either.
      this.log.error(`Resolving ${path} failed`, error);
      const message = "Its calls and imports could not be resolved. Cairn's log has the cause.";
      const entry = this.ledger.get(path);
      if (entry) this.ledger.put({ ...entry, problems: JSON.stringify([{ line: 1, message }]) });
      return NO_LINKS;
    }
  }

  private rowIdOf({ path, symbol }: SymbolAddress): number {
    let rowIds = this.rowIds.get(path);
    if (!rowIds) {
      rowIds = readRowIds(this.database, this.ledger.get(path)?.fileId ?? 0);
      this.rowIds.set(path, rowIds);
    }
    const rowId = rowIds[symbol];
    if (rowId === undefined) throw new Error(`${path} has no symbol number ${symbol}.`);
    return rowId;
  }

  private loadFacts(path: string): FileFacts {
    const held = this.held.get(path);
    if (held) {
      this.held.delete(path);
      this.heldLength -= held.length;
      return held.facts;
    }
    const bytes = readParse(this.database, this.ledger.get(path)?.parseKey ?? '');
    if (bytes === undefined) throw new Error(`The index has no facts for ${path}.`);
    return decodeFacts(bytes);
  }

  private hold(path: string, facts: FileFacts, length: number): void {
    if (this.heldLength >= HELD_BYTES) return;
    this.held.set(path, { facts, length });
    this.heldLength += length;
  }

  private fileRow(id: number): StoredFile {
    const sql = 'SELECT path, language FROM files WHERE id = ?';
    const row = prepared(this.database, sql).get(id) as Pick<StoredFile, 'path' | 'language'>;
    return { ...row, id, checkoutId: this.checkout.id, isText: !languageWithId(row.language) };
  }
}

export function isResolved(path: string, { language }: FileFacts): boolean {
  return Boolean(languageWithId(language) ?? languageOf(path)?.isManifest);
}

function entryFor(
  path: string,
  version: FileVersion,
  facts: FileFacts | undefined,
  fileId: number | null,
): LedgerEntry {
  const skip = 'skip' in version ? version.skip : undefined;
  return {
    path,
    stamp: version.stamp,
    hash: version.hash,
    parseKey: version.parseKey,
    fileId,
    symbolCount: facts?.symbols.length ?? 0,
    provides: facts && isResolved(path, facts) ? JSON.stringify(facts.provides) : null,
    problems: JSON.stringify(facts?.problems ?? []),
    skipReason: skip?.reason ?? null,
    skipMessage: skip?.message ?? null,
  };
}
