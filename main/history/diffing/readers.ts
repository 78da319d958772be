import { setMaxListeners } from 'node:events';
import { cancelled, type Checkouts } from '../../code';
import type { GitObjects } from '../../platform/git/objects';
import { builtPath } from '../../platform/installation';
import type { Platform } from '../../platform/platform';
import { Supervisor } from '../../platform/workers/supervisor';
import { SymbolDiffer } from './symbol-differ';
import { Outlines } from './outlines';
import type { Calls, Source } from './protocol';

type Task = Exclude<keyof Calls, 'rest'>;

/** Up to this many files cost less than starting a thread and its parsers would. */
const FEW_FILES = 24;
/** Enough for the files that are being worked on. */
const KEPT_SOURCE_LENGTH = 512 * 1024;

/**
 * Hands work to a differ. A save borrows the indexer's warm parser. Anything larger goes to a
 * thread that lives as long as it has work, and whose parsers yield to everything else.
 */
export class Readers {
  private readonly outlines: Outlines;
  private readonly nearby: SymbolDiffer;
  private readonly closing = new AbortController();
  private thread: Supervisor<Calls> | undefined;
  private resting: Promise<unknown> = Promise.resolve();
  private users = 0;

  constructor(
    private readonly platform: Platform,
    checkouts: Checkouts,
  ) {
    // Each parse that is under way listens to it, and a commit's files are read many at a time.
    setMaxListeners(0, this.closing.signal);
    const parse = (path: string, text: string) =>
      checkouts.symbolsOf(path, text, this.closing.signal);
    this.outlines = new Outlines(parse, KEPT_SOURCE_LENGTH, this.closing.signal);
    this.nearby = new SymbolDiffer(this.outlines);
  }

  /** Keeps git's processes and the thread for as long as `work` runs. All calls belong in one. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.users++;
    try {
      return await work();
    } finally {
      if (--this.users === 0) this.rest();
    }
  }

  /** `files` says how large the task is. */
  async call<Name extends Task>(
    task: Name,
    root: string,
    input: Omit<Calls[Name]['input'], keyof Source>,
    files: number,
  ): Promise<Calls[Name]['output']> {
    this.closing.signal.throwIfAborted();
    const { settings, log } = this.platform;
    const { max_file_bytes: maxFileBytes, parse_timeout_ms: parseTimeoutMs } = settings.current;
    const whole = {
      ...input,
      root,
      maxFileBytes,
      parseTimeoutMs,
      fileLanguages: settings.current.file_languages,
    } as Calls[Name]['input'];
    if (files <= FEW_FILES) return this.nearby[task](whole as never);
    this.thread ??= new Supervisor(
      { title: 'History', kind: 'thread', path: builtPath('differ.js') },
      log,
    );
    return this.thread.call(task, whole);
  }

  objectsOf(root: string): GitObjects {
    return this.outlines.objectsOf(root);
  }

  async close(): Promise<void> {
    this.closing.abort(cancelled());
    this.rest();
    await this.resting;
  }

  private rest(): void {
    const { thread } = this;
    this.thread = undefined;
    this.outlines.closeProcesses();
    const ending =
      thread && Promise.allSettled([thread.call('rest', {})]).then(() => thread.close());
    this.resting = Promise.allSettled([this.resting, ending]).then(() => undefined);
  }
}
