import { fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Clock } from '../clock';

/** A process survives native crashes and can give way to other work. A thread starts sooner. */
export type Program =
  | { kind: 'thread'; path: string; workerData?: unknown; maxHeapMb?: number }
  | { kind: 'process'; path: string; priority?: number };

export interface Exit {
  /** A signal, an exit code, or the message of `error`. */
  reason: string;
  /** What a thread threw, or why it could not start. */
  error: Error | undefined;
  stderr: string;
  /** The limit that it overran, if that is why it ended. */
  overranMs: number | undefined;
}

/** Any lower, and a busy machine would starve it. Windows has no step that small. */
export const LOW_PRIORITY =
  process.platform === 'win32' ? constants.priority.PRIORITY_BELOW_NORMAL : 5;

const DEADLINE_STEPS = 5;
const KEPT_STDERR_LENGTH = 2000;

/** One run of a process or a thread. A process should call `endWithParent`. */
export class Child<Sent, Received> {
  /** Resolves after its last message, however it ended, and also if it never began. */
  readonly ended: Promise<Exit>;
  pid: number | undefined;
  isEnding = false;

  private readonly exit: Omit<Exit, 'reason'> = {
    error: undefined,
    stderr: '',
    overranMs: undefined,
  };
  private post: (message: Sent) => void = () => {};
  private kill = (): void => {};
  private cancelTimer = (): void => {};

  constructor(
    program: Program,
    private readonly onMessage: (message: Received) => void,
  ) {
    this.ended = (program.kind === 'thread' ? this.runThread(program) : this.runProcess(program))
      .catch((error: Error) => (this.exit.error = error).message)
      .then((reason) => {
        this.isEnding = true;
        this.cancelTimer();
        return { ...this.exit, reason: this.exit.error?.message ?? reason };
      });
  }

  send(message: Sent): void {
    this.post(message);
  }

  /** It holds nothing worth saving, so it is simply killed. */
  end(): Promise<Exit> {
    this.isEnding = true;
    this.cancelTimer();
    this.kill();
    return this.ended;
  }

  /** Counted in steps, so that a long pause of this thread or the machine uses up only one. */
  setDeadline(clock: Clock, limitMs: number, stepsLeft = DEADLINE_STEPS): void {
    this.cancelTimer();
    if (stepsLeft === 0) {
      this.exit.overranMs = limitMs;
      return void this.end();
    }
    const next = (): void => this.setDeadline(clock, limitMs, stepsLeft - 1);
    this.cancelTimer = clock.after(limitMs / DEADLINE_STEPS, next);
  }

  clearDeadline(): void {
    this.cancelTimer();
  }

  private runThread({
    path,
    workerData,
    maxHeapMb,
  }: Program & { kind: 'thread' }): Promise<string> {
    return new Promise((resolve) => {
      const resourceLimits = { maxOldGenerationSizeMb: maxHeapMb };
      // The host's own flags, such as a test runner's, are not meant for this thread.
      const worker = new Worker(path, { workerData, execArgv: [], resourceLimits });
      this.post = (message) => worker.postMessage(message);
      this.kill = () => void worker.terminate();
      worker.on('message', this.onMessage);
      worker.on('error', (error: Error) => (this.exit.error = error));
      worker.once('exit', () => resolve('it was stopped'));
    });
  }

  private runProcess({ path, priority }: Program & { kind: 'process' }): Promise<string> {
    return new Promise((resolve) => {
      // `fork` hands its options on to `spawn`, though its type leaves this one out.
      const hidden = { windowsHide: true };
      const child = fork(path, {
        ...hidden,
        // No child uses the network, and reading extra certificates doubles Node's start.
        env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_EXTRA_CA_CERTS: '' },
        execArgv: [],
        serialization: 'advanced',
        // Nothing is written to standard input. Its closing tells the child that its parent is gone.
        stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
      });
      const keep = (text: string): void => {
        this.exit.stderr = (this.exit.stderr + text).slice(0, KEPT_STDERR_LENGTH);
      };
      this.pid = child.pid;
      // A send fails only when the process is gone, and `close` reports that.
      this.post = (message) => void (child.connected && child.send(message as object, () => {}));
      this.kill = () => void child.kill('SIGKILL');
      child.on('message', (message) => this.isEnding || this.onMessage(message as Received));
      child.on('error', (error) => keep(error.message));
      child.stderr?.on('data', (chunk: Buffer) => keep(chunk.toString()));
      child.once('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
      if (priority !== undefined && child.pid !== undefined) trySetPriority(child.pid, priority);
    });
  }
}

function trySetPriority(pid: number, priority: number): void {
  try {
    setPriority(pid, priority);
  } catch {
    // It has ended already, or runs at the usual priority.
  }
}
