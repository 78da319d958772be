import { systemClock } from '../../platform/clock';
import { connect, type Database } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import { releaseMemory } from '../../platform/idle-memory';
import type { Logger } from '../../platform/log';
import type { Breaks, StepBreaks } from '../breaks/broken-use';
import type { Threat } from '../breaks/threats';
import type { HashedSymbol } from '../checkout';
import { requireRoot } from '../files/root-folder';
import { ParserPool } from '../parsing/parser-pool';
import { readOf } from '../resolution/reads';
import { purgeSearchTables } from '../store/search-rows';
import {
  allCheckouts,
  checkoutAt,
  clearCheckout,
  deleteCheckout,
  insertCheckout,
} from '../store/checkout-rows';
import { Baselines } from '../store/baselines';
import { copySiblingGraph } from '../store/copy-graph';
import { ownTextHashes } from '../store/own-text';
import { collectParses } from '../store/parses';
import { Resolutions } from '../store/resolutions';
import { compareSteps, compareTexts, forgetFacts, threatsIn } from './comparisons';
import { GraphWriter } from './graph-writer';
import { findChanges } from './plan';
import type {
  Applied,
  ApplyRequest,
  Calls,
  CompareRequest,
  Control,
  Handlers,
  OutlineRequest,
  Plan,
  PlanRequest,
  Target,
} from './protocol';
import { Transactions } from './transactions';
import { Update, type IndexingDeps } from './update';

/** Parses that no checkout uses are kept up to this size, for the switch back to a branch. */
const SPARE_PARSE_BYTES = 64 * 1024 * 1024;
/** Each checkpoint waits for the disk, so they are left to idle moments until the log is this long. */
const CHECKPOINT_PAGES = 4000;
const WASTED_PAGES = 4000;
const HUGE_RUN_FILES = 2000;

/** What the indexer's thread does. It is the only writer of the index database. */
export class Indexer implements Handlers {
  private readonly database: Database;
  private readonly transactions: Transactions;
  private readonly parsers: ParserPool;
  private readonly benches = new Map<number, IndexingDeps>();
  private parseTimeoutMs = 0;
  private updatesRunning = 0;

  constructor(
    databasePath: string,
    private readonly log: Logger,
  ) {
    this.database = connect(databasePath);
    this.database.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    this.transactions = new Transactions(this.database);
    const timeoutMs = (): number => this.parseTimeoutMs;
    this.parsers = new ParserPool({ clock: systemClock, log, timeoutMs });
  }

  attach({ repoId, root }: { repoId: string; root: string }): number {
    const known = checkoutAt(this.database, root);
    if (known) return known.id;
    // What is copied must not be in the middle of a transaction, whose last step is still to come.
    this.transactions.commit();
    return this.atOnce(() => {
      const id = insertCheckout(this.database, repoId, root);
      if (copySiblingGraph(this.database, repoId, id)) {
        new Resolutions(this.database, id).invalidateReaders([readOf.rootName]);
      }
      return id;
    });
  }

  async plan(request: PlanRequest, control: Control): Promise<Plan> {
    requireRoot(request.target.root);
    const { graph } = this.benchOf(request.target);
    const changes = await findChanges(graph.ledger, request, control);
    // A disk that goes away in mid-scan must not look like the deletion of every file.
    requireRoot(request.target.root);
    return { changes, unresolved: graph.waiting().size };
  }

  async apply(request: ApplyRequest, control: Control): Promise<Applied> {
    this.parseTimeoutMs = request.target.parseTimeoutMs;
    this.updatesRunning++;
    try {
      return await new Update(this.benchOf(request.target), request, control).run();
    } catch (error) {
      // A cancelled run stops between two files, so what it has written is sound.
      if (error instanceof CairnError) this.transactions.commit();
      throw error;
    } finally {
      this.updatesRunning--;
      // Communities and vectors come next, and would take their memory on top of this.
      if (request.changes.length > HUGE_RUN_FILES) setImmediate(() => this.trim());
    }
  }

  clear({ id }: { id: number }): void {
    this.remove(id, clearCheckout);
  }

  drop({ id }: { id: number }): void {
    this.remove(id, deleteCheckout);
  }

  async outline(request: OutlineRequest, { signal }: Control): Promise<HashedSymbol[]> {
    const { path, text, language } = request;
    this.parseTimeoutMs = request.parseTimeoutMs;
    const outcome = await this.parsers.parse(path, text, {
      urgent: true,
      hashed: true,
      language,
      signal,
    });
    if (!('facts' in outcome)) return [];
    const symbols = JSON.parse(outcome.facts.toString()) as Omit<HashedSymbol, 'textHash'>[];
    const hashes = ownTextHashes(text, symbols);
    return symbols.map((symbol, index) => ({ ...symbol, textHash: hashes[index] ?? 0 }));
  }

  compare(request: CompareRequest, { signal }: Control): Promise<Breaks> {
    this.parseTimeoutMs = request.target.parseTimeoutMs;
    return compareTexts(this.benchOf(request.target), request, signal);
  }

  threats(request: CompareRequest, { signal }: Control): Promise<Threat[]> {
    this.parseTimeoutMs = request.target.parseTimeoutMs;
    return threatsIn(this.benchOf(request.target), request, signal);
  }

  compareSteps({ target, time }: Calls['compareSteps']['input']): StepBreaks[] {
    const bench = this.benchOf(target);
    if (!checkoutAt(this.database, target.root)?.complete) return [];
    this.atOnce(() => bench.graph.baselines.seal(time));
    return compareSteps(bench, target);
  }

  keepSteps({ target, kept }: Calls['keepSteps']['input']): void {
    const { baselines } = this.benchOf(target).graph;
    this.atOnce(() => kept.forEach(([step, paths]) => baselines.keepOnly(step, paths)));
  }

  warm(): void {
    this.parsers.warm(1);
  }

  tidy(): void {
    if (this.updatesRunning > 0) return;
    this.atOnce(() => collectParses(this.database, SPARE_PARSE_BYTES));
    const pages = (name: string): number => this.database.pragma(name, { simple: true }) as number;
    if (pages('freelist_count') > Math.max(WASTED_PAGES, pages('page_count') / 2)) {
      this.database.exec('VACUUM');
    }
    this.database.pragma('wal_checkpoint(TRUNCATE)');
    this.database.pragma('shrink_memory');
    this.trim();
  }

  scrub(): void {
    this.atOnce(() => {
      collectParses(this.database, 0);
      for (const { id } of allCheckouts(this.database)) {
        purgeSearchTables(this.database, id);
        new Baselines(this.database, id).clear();
      }
    });
    this.database.exec('VACUUM');
    this.database.pragma('wal_checkpoint(TRUNCATE)');
  }

  async close(): Promise<void> {
    await this.parsers.close();
    this.transactions.commit();
    this.database.close();
  }

  private trim(): void {
    if (this.updatesRunning > 0) return;
    for (const { graph, readTimes } of this.benches.values()) {
      graph.trim();
      readTimes.clear();
    }
    forgetFacts();
    void releaseMemory();
  }

  private remove(id: number, removeRows: (database: Database, id: number) => void): void {
    this.transactions.commit();
    this.benches.delete(id);
    this.atOnce(() => {
      removeRows(this.database, id);
      collectParses(this.database, 0);
    });
  }

  private atOnce<Result>(write: () => Result): Result {
    this.transactions.join();
    const result = write();
    this.transactions.commit();
    return result;
  }

  private benchOf({ id, root }: Target): IndexingDeps {
    let bench = this.benches.get(id);
    if (!bench) {
      const { database, transactions, parsers, log } = this;
      const graph = new GraphWriter(database, transactions, log, { id, root });
      bench = { database, transactions, parsers, graph, readTimes: new Map() };
      this.benches.set(id, bench);
    }
    return bench;
  }
}
