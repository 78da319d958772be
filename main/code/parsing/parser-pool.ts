import { availableParallelism } from 'node:os';
import type { KernelName } from '../../../native/kernel-choice';
import { MINUTE_MS, type Clock } from '../../platform/clock';
import { Debounce } from '../../platform/debounce';
import { CairnError } from '../../platform/errors';
import { builtPath } from '../../platform/installation';
import type { Logger } from '../../platform/log';
import { OUT_OF_CPU_TIME } from './cpu-limit';
import { ParserProcess, type ParserExit } from './parser-process';
import type { ParseOutcome, ParseRequest } from './protocol';

export { kernelInUse } from '../../../native/kernel-choice';
export type { ParseOutcome };

export interface ParserPoolOptions {
  clock: Clock;
  log: Logger;
  /** How long one file may take. */
  timeoutMs: () => number;
  /** The most processes to run; by default one for each core. */
  size?: number;
  /** The script that each process runs. */
  entry?: string;
  /** Its processes give way to other work. */
  yields?: boolean;
}

interface ParseOptions extends Pick<ParseRequest, 'hashed' | 'language'> {
  urgent?: boolean;
  signal?: AbortSignal;
}

interface Task extends ParseRequest {
  urgent: boolean;
  signal: AbortSignal | undefined;
  crashedBefore: boolean;
  resolve(outcome: ParseOutcome): void;
  reject(reason: unknown): void;
}

/** Text sent ahead to each process: enough to outlast a busy parent, and a short wait for a save. */
const SEND_AHEAD_LENGTH = 128 * 1024;
const IDLE_MS = 5000;
/** By then nobody is editing, and the last process ends too. */
const UNUSED_MS = 5 * MINUTE_MS;
/** A process that has grown by more is swapped for a fresh one when the pool falls idle. */
const WARM_MAX_GROWTH_BYTES = 48 * 1024 * 1024;
const MAX_FAILED_STARTS = 3;

/** Parses files in child processes, so that no grammar can crash or hang Cairn. */
export class ParserPool {
  /** Known once a process has started. */
  kernel: KernelName | undefined;

  private readonly size: number;
  private readonly processes = new Set<ParserProcess<Task>>();
  private readonly watchedSignals = new WeakSet<AbortSignal>();
  private urgent: Task[] = [];
  private bulk: Task[] = [];
  private failedStarts = 0;
  private closed = false;
  private readonly idle: Debounce;
  private readonly unused: Debounce;

  constructor(private readonly options: ParserPoolOptions) {
    this.size = Math.max(1, options.size ?? availableParallelism());
    this.idle = new Debounce(options.clock, () => this.shrink());
    this.unused = new Debounce(options.clock, () => {
      for (const parser of this.running()) void parser.end();
    });
  }

  /** Starts processes ahead of their work, until `count` run. By default that is all of them. */
  warm(count = this.size): void {
    if (this.closed) return;
    for (let running = this.running().length; running < Math.min(count, this.size); running++) {
      this.start();
    }
    this.dispatch();
  }

  /** A bad file is an outcome. It rejects on an abort, on closing, or when no process starts. */
  parse(
    path: string,
    text: string,
    { urgent = false, signal, ...asked }: ParseOptions = {},
  ): Promise<ParseOutcome> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw closedError();
      signal?.throwIfAborted();
      if (signal) this.watch(signal);
      const task = { path, text, ...asked, urgent, signal, crashedBefore: false, resolve, reject };
      (urgent ? this.urgent : this.bulk).push(task);
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    this.idle.cancel();
    this.unused.cancel();
    for (const task of this.unanswered()) task.reject(closedError());
    this.urgent = [];
    this.bulk = [];
    await Promise.all([...this.processes].map((parser) => parser.end()));
  }

  private dispatch(): void {
    for (const queue of [this.urgent, this.bulk]) {
      for (let task = queue[0]; task; task = queue[0]) {
        const parser = task.urgent ? this.soonestFree() : this.withRoom();
        if (!parser) break;
        queue.shift();
        parser.send(task);
      }
    }
    this.idle.cancel();
    this.unused.cancel();
    const running = this.running();
    if (running.length > 0 && running.every(({ tasks }) => tasks.length === 0)) {
      this.idle.trigger(IDLE_MS);
      this.unused.trigger(UNUSED_MS);
    }
  }

  /** Starting a process takes longer than most files do, so a few files share one. */
  private withRoom(): ParserProcess<Task> | undefined {
    const running = this.running().sort((a, b) => a.load - b.load);
    const [lightest] = running;
    if (lightest && lightest.load < SEND_AHEAD_LENGTH) return lightest;
    if (running.length < this.size) return this.start();
    return running.find(({ tasks }) => tasks.length < 2);
  }

  private soonestFree(): ParserProcess<Task> {
    const [soonest] = this.running().sort((a, b) => +b.ready - +a.ready || a.load - b.load);
    const hasRoom = soonest && soonest.load < SEND_AHEAD_LENGTH;
    return soonest && (hasRoom || this.running().length >= this.size) ? soonest : this.start();
  }

  private start(): ParserProcess<Task> {
    const { clock, timeoutMs, yields, entry = builtPath('parser.js') } = this.options;
    const parser: ParserProcess<Task> = new ParserProcess({
      entry,
      yields,
      clock,
      timeoutMs,
      onReady: (kernel) => {
        this.kernel = kernel;
        this.failedStarts = 0;
      },
      onParsed: (task, outcome) => {
        task.resolve(outcome);
        this.dispatch();
      },
      onExit: (exit) => {
        this.processes.delete(parser);
        if (this.closed) return;
        if (parser.ready) this.recover(exit);
        else this.recoverFromFailedStart(exit);
        this.dispatch();
      },
    });
    this.processes.add(parser);
    return parser;
  }

  private recover({ unfinished, overranMs, reason, stderr }: ParserExit<Task>): void {
    const [suspect, ...bystanders] = unfinished;
    if (!suspect) return;
    this.options.log.warn('A parser ended', { path: suspect.path, overranMs, reason, stderr });
    this.requeue(bystanders);
    const { cpuLimitMs } = suspect;
    if (overranMs !== undefined && !cpuLimitMs) {
      // The machine may be busy. Counting CPU time takes a thread, so only a second try does.
      suspect.cpuLimitMs = overranMs;
      this.requeue([suspect]);
    } else if (cpuLimitMs && (overranMs !== undefined || stderr.includes(OUT_OF_CPU_TIME))) {
      const message = `Parsing took over ${cpuLimitMs / 1000} s of CPU time.`;
      suspect.resolve({ failure: 'timeout', message });
    } else if (suspect.crashedBefore) {
      suspect.resolve({
        failure: 'crash',
        message: `The parser crashed on this file (${reason}).`,
      });
    } else {
      // The process may have been killed from outside, so one crash is not blamed on the file.
      suspect.crashedBefore = true;
      this.requeue([suspect]);
    }
  }

  private recoverFromFailedStart({ unfinished, reason, stderr }: ParserExit<Task>): void {
    if (unfinished.length === 0) return;
    this.options.log.warn('A parser did not start', { reason, stderr });
    this.requeue(unfinished);
    if (++this.failedStarts < MAX_FAILED_STARTS) return;
    // No file is to blame, so none may be recorded as skipped or as empty.
    const fix = "See logs/cairn.log in Cairn's home for the cause.";
    const error = new CairnError('unavailable', `The parser cannot start (${reason}).`, fix);
    for (const task of [...this.urgent.splice(0), ...this.bulk.splice(0)]) task.reject(error);
  }

  private requeue(tasks: Task[]): void {
    const wanted = tasks.filter(({ signal }) => !signal?.aborted);
    this.urgent = [...wanted.filter(({ urgent }) => urgent), ...this.urgent];
    this.bulk = [...wanted.filter(({ urgent }) => !urgent), ...this.bulk];
  }

  /** Gives memory back, and keeps one small process ready for the next save. */
  private shrink(): void {
    const [smallest, ...others] = this.running().sort((a, b) => a.grownBytes - b.grownBytes);
    for (const parser of others) void parser.end();
    if (smallest && smallest.grownBytes > WARM_MAX_GROWTH_BYTES) {
      void smallest.end();
      this.start();
    }
  }

  /** One listener serves all the files of a job. */
  private watch(signal: AbortSignal): void {
    if (this.watchedSignals.has(signal)) return;
    this.watchedSignals.add(signal);
    signal.addEventListener('abort', () => {
      for (const task of this.unanswered()) if (task.signal === signal) task.reject(signal.reason);
      this.requeue([...this.urgent.splice(0), ...this.bulk.splice(0)]);
    });
  }

  private running(): ParserProcess<Task>[] {
    return [...this.processes].filter(({ ending }) => !ending);
  }

  private unanswered(): Task[] {
    return [...this.urgent, ...this.bulk, ...[...this.processes].flatMap(({ tasks }) => tasks)];
  }
}

function closedError(): CairnError {
  return new CairnError('cancelled', 'Cairn is shutting down.', 'Start Cairn and try again.');
}
