import type { KernelName } from '../../../native/kernel-choice';
import type { Clock } from '../../platform/clock';
import { Child, LOW_PRIORITY, type Exit } from '../../platform/workers/child';
import type { ParseOutcome, ParseRequest, ParserMessage } from './protocol';

const START_TIMEOUT_MS = 30_000;
/** A longer file gets the time limit once for each such length. */
const LENGTH_PER_LIMIT = 2 * 1024 * 1024;
/** A parser that gets less of a core than this says is taken to be stuck. */
const MAX_SLOWDOWN = 60;

export interface ParserExit<Task> extends Exit {
  /** What was sent and not answered. The first is the one that it was working on. */
  unfinished: Task[];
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

  private readonly child: Child<ParseRequest, ParserMessage>;
  private readonly ended: Promise<void>;
  private startBytes = 0;

  constructor(private readonly options: ParserProcessOptions<Task>) {
    const { entry: path, yields, clock } = options;
    const priority = yields ? LOW_PRIORITY : undefined;
    this.child = new Child({ kind: 'process', path, priority }, (message) => this.receive(message));
    this.child.setDeadline(clock, START_TIMEOUT_MS);
    this.ended = this.child.ended.then((exit) =>
      options.onExit({ ...exit, unfinished: this.tasks.splice(0) }),
    );
  }

  /** Once true, it takes no more files. */
  get ending(): boolean {
    return this.child.isEnding;
  }

  send(task: Task): void {
    this.tasks.push(task);
    this.load += task.text.length;
    if (this.ready && this.tasks.length === 1) this.timeFirstTask();
    const { path, text, hashed, language, cpuLimitMs } = task;
    this.child.send({ path, text, hashed, language, cpuLimitMs });
  }

  end(): Promise<void> {
    void this.child.end();
    return this.ended;
  }

  private receive(message: ParserMessage): void {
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
    const [task] = this.tasks;
    if (!task) return this.child.clearDeadline();
    const limitMs = task.cpuLimitMs
      ? task.cpuLimitMs * MAX_SLOWDOWN
      : this.options.timeoutMs() * Math.ceil((task.text.length + 1) / LENGTH_PER_LIMIT);
    this.child.setDeadline(this.options.clock, limitMs);
  }
}
