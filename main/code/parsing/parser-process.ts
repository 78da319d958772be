import type { ChildProcess } from 'node:child_process';
import type { KernelName } from '../../../native/kernel-choice';
import { lowerPriority, startChild } from '../../platform/child-process';
import type { Clock } from '../../platform/clock';
import { messageOf } from '../../platform/errors';
import type { ParseOutcome, ParseRequest, ParserMessage } from './protocol';

const START_TIMEOUT_MS = 30_000;
const DEADLINE_SLICES = 5;
const KEPT_STDERR_LENGTH = 2000;

export interface ParserExit<Task> {
  /** What was sent and not answered. The first is the one that it was working on. */
  unfinished: Task[];
  /** The limit that it overran, if that is why it ended. */
  overranMs: number | undefined;
  reason: string;
  stderr: string;
}

export interface ParserProcessOptions<Task> {
  entry: string;
  /** Runs at a lower priority. */
  yields?: boolean;
  clock: Clock;
  timeoutMs: () => number;
  onReady(kernel: KernelName): void;
  onParsed(task: Task, outcome: ParseOutcome): void;
  onExit(exit: ParserExit<Task>): void;
}

/** One child process, and the files that it has been sent. */
export class ParserProcess<Task extends ParseRequest> {
  readonly tasks: Task[] = [];
  /** The length of the texts in `tasks`. */
  load = 0;
  /** How much more memory it holds than when it started. */
  grownBytes = 0;
  ready = false;
  /** Once true, it takes no more files. */
  ending = false;

  private child: ChildProcess | undefined;
  private readonly ended: Promise<void>;
  private overranMs: number | undefined;
  private startBytes = 0;
  private stderr = '';
  private cancelDeadline = (): void => {};

  constructor(private readonly options: ParserProcessOptions<Task>) {
    this.ended = this.run()
      .catch(messageOf)
      .then((reason) => this.finish(reason));
    this.setDeadline(START_TIMEOUT_MS);
  }

  send(task: Task): void {
    this.tasks.push(task);
    this.load += task.text.length;
    if (this.ready && this.tasks.length === 1) this.timeFirstTask();
    const request: ParseRequest = { path: task.path, text: task.text, hashed: task.hashed };
    // A send fails only when the process is gone, and `close` reports that.
    if (this.child?.connected) this.child.send(request, () => {});
  }

  /** A parser holds nothing worth saving, so it is simply killed. */
  end(): Promise<void> {
    this.ending = true;
    this.cancelDeadline();
    this.child?.kill('SIGKILL');
    return this.ended;
  }

  /** Starts the process, and resolves with how it ended. Rejects if the system has no room. */
  private run(): Promise<string> {
    return new Promise((resolve) => {
      const child = (this.child = startChild(this.options.entry));
      if (this.options.yields) child.once('spawn', () => lowerPriority(child));
      child.on('message', (message: ParserMessage) => this.receive(message));
      child.on('error', (error) => this.keepStderr(error.message));
      child.stderr?.on('data', (chunk: Buffer) => this.keepStderr(chunk.toString()));
      // Unlike `exit`, `close` comes after the last answer, and also if the process never began.
      child.once('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
    });
  }

  private receive(message: ParserMessage): void {
    if (this.ending) return;
    if (message.kind === 'ready') {
      this.ready = true;
      this.startBytes = message.residentBytes;
      this.timeFirstTask();
      this.options.onReady(message.kernel);
      return;
    }
    const task = this.tasks.shift();
    if (!task) return;
    this.load -= task.text.length;
    this.grownBytes = message.residentBytes - this.startBytes;
    this.timeFirstTask();
    this.options.onParsed(task, message.outcome);
  }

  private timeFirstTask(): void {
    this.cancelDeadline();
    if (this.tasks.length > 0) this.setDeadline(this.options.timeoutMs());
  }

  /** Counted in slices, so that a long pause of this thread or the machine uses up only one. */
  private setDeadline(limitMs: number, slicesLeft = DEADLINE_SLICES): void {
    if (slicesLeft === 0) {
      this.overranMs = limitMs;
      void this.end();
      return;
    }
    this.cancelDeadline = this.options.clock.after(limitMs / DEADLINE_SLICES, () =>
      this.setDeadline(limitMs, slicesLeft - 1),
    );
  }

  private keepStderr(text: string): void {
    this.stderr = (this.stderr + text).slice(0, KEPT_STDERR_LENGTH);
  }

  private finish(reason: string): void {
    this.ending = true;
    this.cancelDeadline();
    const { overranMs, stderr } = this;
    this.options.onExit({ unfinished: this.tasks.splice(0), overranMs, reason, stderr });
  }
}
