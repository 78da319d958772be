import { inlineLess } from '../../platform/compiler-tuning';
import type { Database } from '../../platform/database/connection';
import { TimeSlicer } from '../../platform/slices';
import { generatedSkip } from '../files/file-kinds';
import { IgnoreRules } from '../files/ignore-rules';
import { readSourceFile, type SkipReason, type SourceFile } from '../files/source-file';
import { isCandidate } from '../files/walk';
import { mappedLanguageOf } from '../languages';
import type { ParserPool } from '../parsing/parser-pool';
import { checkoutAt, markComplete, markHead, markIndexedAt } from '../store/checkout-rows';
import { deleteParseIfUnused, parseKeyOf, readParse } from '../store/parses';
import type { FileVersion, GraphWriter } from './graph-writer';
import { mustRedo } from './plan';
import type { Applied, ApplyRequest, Control, FileChange } from './protocol';
import type { Transactions } from './transactions';

export interface IndexingDeps {
  database: Database;
  transactions: Transactions;
  parsers: ParserPool;
  graph: GraphWriter;
  /** When the version that the graph holds of each path was read, since two updates can overlap. */
  readTimes: Map<string, number>;
}

interface Reading {
  path: string;
  /** Undefined for a file that is gone. */
  version: Promise<FileVersion | undefined>;
  length: number;
  time: number;
}

/** Up to this many files are a save, and go in one transaction. */
const SAVE_FILES = 32;
/** How far reading and parsing may run ahead of writing. */
const AHEAD_FILES = 512;
const AHEAD_LENGTH = 4 * 1024 * 1024;
const FILES_WITH_DETAIL = 250;
const REPORTED_TEXT_LENGTH = 8 * 1024 * 1024;

/** Brings some paths of a checkout into its graph. */
export class Update {
  private readonly applied: Applied = {
    files: [],
    nodesChanged: 0,
    parsed: 0,
    texts: [],
    removedLockFiles: [],
  };
  private readonly rules: IgnoreRules;
  private readonly slicer: TimeSlicer;
  private readonly isSave: boolean;
  private keepsBaselines = false;
  private textLength = 0;

  constructor(
    private readonly bench: IndexingDeps,
    private readonly request: ApplyRequest,
    private readonly control: Control,
  ) {
    this.rules = new IgnoreRules(request.target.root, request.target.sources);
    this.slicer = new TimeSlicer(control.signal);
    this.isSave = request.changes.length <= SAVE_FILES;
  }

  run(): Promise<Applied> {
    return this.isSave ? this.apply() : this.apply().finally(inlineLess());
  }

  private async apply(): Promise<Applied> {
    const { database, transactions } = this.bench;
    const { target, changes, head, time } = this.request;
    this.control.progress('parse', 0, changes.length);
    const was = checkoutAt(database, target.root);
    const wasComplete = was?.complete;
    // After a switch of branch the files are other ones, and nobody has broken anything.
    const isSwitch = head && head.branch !== was?.branch && head.commit !== was?.commit;
    this.keepsBaselines = Boolean(wasComplete) && !isSwitch && changes.length <= FILES_WITH_DETAIL;
    if (this.isSave) this.writeTogether(await this.readTogether());
    else await this.writeInTurns();
    this.control.progress('parse', changes.length, changes.length);

    // What a partial graph still owes is the work of the run that completes it.
    if (head || wasComplete) await this.resolveWaiting();
    else this.resolveOwn();

    transactions.join();
    if (head || wasComplete) markComplete(database, target.id, true);
    if (!this.keepsBaselines) this.bench.graph.baselines.clear();
    if (head) markHead(database, target.id, head);
    markIndexedAt(database, target.id, time);
    transactions.commit();
    return this.applied;
  }

  private readTogether(): Promise<[Reading, FileVersion | undefined][]> {
    const readings = this.request.changes.map((change) => this.read(change));
    return Promise.all(readings.map(async (reading) => [reading, await reading.version]));
  }

  private writeTogether(readings: [Reading, FileVersion | undefined][]): void {
    const { database, graph, transactions } = this.bench;
    // A large run elsewhere may have used up the open transaction's time.
    transactions.commit();
    for (const [reading, version] of readings) {
      const old = graph.ledger.get(reading.path);
      this.write(reading, version);
      // A branch comes back, so a large run leaves its old parses. A draft seldom does.
      if (old) deleteParseIfUnused(database, old.parseKey);
    }
  }

  private async writeInTurns(): Promise<void> {
    const { changes, target } = this.request;
    this.bench.transactions.join();
    markComplete(this.bench.database, target.id, false);

    const ahead: Reading[] = [];
    let aheadLength = 0;
    for (let done = 0; done < changes.length; done++) {
      while (ahead.length < AHEAD_FILES && aheadLength < AHEAD_LENGTH) {
        const change = changes[done + ahead.length];
        if (!change || (ahead.length > 0 && this.slicer.isDue)) break;
        const reading = this.read(change);
        ahead.push(reading);
        aheadLength += reading.length;
      }
      const reading = ahead.shift() as Reading;
      aheadLength -= reading.length;
      this.write(reading, await reading.version);
      this.control.progress('parse', done + 1, changes.length);
      if (this.slicer.isDue) await this.takeTurn();
    }
  }

  private async resolveWaiting(): Promise<void> {
    const { graph, transactions } = this.bench;
    const waiting = graph.waiting();
    let done = 0;
    this.control.progress('resolve', done, waiting.size);
    for (const fileId of waiting) {
      graph.resolve(fileId);
      this.control.progress('resolve', ++done, done + waiting.size);
      // A save keeps the thread, and so its one transaction, unless it reaches very many files.
      if (this.isSave ? transactions.isDue : this.slicer.isDue) await this.takeTurn();
    }
  }

  private resolveOwn(): void {
    const { graph } = this.bench;
    for (const { file_path } of this.applied.files) {
      const fileId = graph.ledger.get(file_path)?.fileId;
      if (fileId) graph.resolve(fileId);
    }
  }

  private async takeTurn(): Promise<void> {
    if (this.bench.transactions.isDue) this.bench.transactions.commit();
    await this.slicer.pause();
  }

  private read({ path, isGone }: FileChange): Reading {
    const { root, maxFileBytes } = this.request.target;
    // It may have come back since the scan, and another update may have written it.
    const wanted = !isGone || isCandidate(this.rules, path);
    const file = wanted ? readSourceFile(root, path, maxFileBytes) : undefined;
    const length = file && 'text' in file ? file.text.length : 0;
    const reading = { path, length, time: performance.now(), version: this.parse(path, file) };
    // A cancelled run awaits only the first of its readings.
    reading.version.catch(() => undefined);
    return reading;
  }

  private async parse(path: string, read?: SourceFile): Promise<FileVersion | undefined> {
    if (!read) return undefined;
    const language = mappedLanguageOf(path, this.request.target.fileLanguages);
    const version = {
      stamp: read.stamp,
      hash: read.hash,
      parseKey: parseKeyOf(read.hash, language),
    };
    const file = { ...read, ...version };
    if ('skip' in file) return file;
    const skip = language === undefined && generatedSkip(path, file.text);
    if (skip) return { ...(skip.reason === 'lock_file' ? file : version), skip };
    const known = readParse(this.bench.database, file.parseKey);
    if (known !== undefined) return { ...file, facts: known };

    this.applied.parsed++;
    const options = { urgent: this.isSave, language, signal: this.control.signal };
    const outcome = await this.bench.parsers.parse(path, file.text, options);
    if ('facts' in outcome) return { ...file, facts: outcome.facts };
    const reason = outcome.failure === 'timeout' ? 'parse_timeout' : 'parse_failed';
    return { ...version, skip: { reason, message: outcome.message } };
  }

  private write(reading: Reading, version: FileVersion | undefined): void {
    const { graph, readTimes } = this.bench;
    if ((readTimes.get(reading.path) ?? 0) > reading.time) return;
    readTimes.set(reading.path, reading.time);

    const old = graph.ledger.get(reading.path);
    const isSame = old?.parseKey === version?.parseKey;
    if (isSame && !(old && mustRedo(old, this.request.redo))) return;
    if (this.keepsBaselines) graph.keepBaseline(reading.path);
    const activity = graph.write(reading.path, version);
    this.report(reading.path, version, old?.skipReason ?? null);
    if (!activity) return;
    const hasDetail = this.applied.files.length < FILES_WITH_DETAIL;
    this.applied.files.push(hasDetail ? activity : { ...activity, symbols: [] });
    this.applied.nodesChanged += activity.symbols.length;
  }

  private report(path: string, version: FileVersion | undefined, was: SkipReason | null): void {
    if (!version && was === 'lock_file') this.applied.removedLockFiles.push(path);
    if (!version || !('text' in version) || this.textLength >= REPORTED_TEXT_LENGTH) return;
    const { hash, text, bytes, writtenAt } = version;
    const wasUnread = was !== null && was !== 'lock_file';
    this.applied.texts.push({ path, hash, text, bytes, writtenAt, wasUnread });
    this.textLength += text.length;
  }
}
