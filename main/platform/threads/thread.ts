import { Worker } from 'node:worker_threads';
import { CairnError, type ErrorBody } from '../errors';
import { builtPath } from '../installation';
import type { Logger } from '../log';
import type { CallTable, Control, Progress, Reply, Request } from './protocol';

interface Program {
  /** How messages name it, such as `The indexer`. */
  title: string;
  /** Its file in `dist/`. */
  file: string;
  workerData: unknown;
}

interface Pending<Stage> {
  worker: Worker;
  resolve(output: unknown): void;
  reject(error: CairnError): void;
  progress?: Progress<Stage>;
}

/** The main thread's handle on a worker. It starts on demand, and anew after a crash. */
export class Thread<Calls extends CallTable<Calls>, Stage = never> {
  private readonly pending = new Map<number, Pending<Stage>>();
  protected worker: Worker | undefined;
  private lastCall = 0;
  protected closed = false;

  constructor(
    private readonly program: Program,
    private readonly log: Logger,
  ) {}

  /** Aborting `signal` asks the work to stop. The call ends once it has. */
  async call<Name extends keyof Calls>(
    method: Name,
    input: Calls[Name]['input'],
    { signal, progress }: Partial<Control<Stage>> = {},
  ): Promise<Calls[Name]['output']> {
    if (this.closed) throw new CairnError('unavailable', 'Cairn is stopping.', 'Start it again.');
    signal?.throwIfAborted();
    const worker = this.worker ?? this.start();
    const call = ++this.lastCall;
    const cancel = (): void => worker.postMessage({ kind: 'cancel', call } satisfies Request<Name>);
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Calls[Name]['output']>((resolve, reject) => {
        this.pending.set(call, { worker, resolve, reject, progress });
        worker.postMessage({ kind: 'call', call, method, input } satisfies Request<Name>);
      });
    } finally {
      this.pending.delete(call);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Ends the thread at once. The next call starts another. */
  async rest(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.rest();
  }

  protected start(): Worker {
    const { title, file, workerData } = this.program;
    // The host's own flags, such as a test runner's, are not meant for this thread.
    const options = { workerData, execArgv: [] };
    const worker = (this.worker = new Worker(builtPath(file), options));
    let cause = 'it was stopped';
    // Set when the disk is to blame, and not the thread.
    let refusal: ErrorBody | undefined;
    worker.on('message', (reply: Reply<Stage>) => this.receive(reply));
    worker.on('error', (error: Error & { refusal?: ErrorBody }) => {
      refusal = error.refusal;
      cause = error.message;
      this.log.error(`${title} failed`, error.cause ?? error);
    });
    worker.on('exit', () => {
      if (this.worker === worker) this.worker = undefined;
      const fix =
        "Check that the disk has room, then try again. See logs/cairn.log in Cairn's home.";
      const error = refusal
        ? CairnError.fromBody(refusal)
        : new CairnError('unavailable', `${title} failed: ${cause}.`, fix);
      for (const pending of this.pending.values()) {
        if (pending.worker === worker) pending.reject(error);
      }
    });
    return worker;
  }

  private receive(reply: Reply<Stage>): void {
    if (reply.kind === 'log') {
      return this.log[reply.level](reply.message, reply.detail as Record<string, unknown>);
    }
    const pending = this.pending.get(reply.call);
    if (reply.kind === 'progress') pending?.progress?.(...reply.progress);
    else if (reply.kind === 'result') pending?.resolve(reply.output);
    else pending?.reject(CairnError.fromBody(reply.error));
  }
}
