import { Worker } from 'node:worker_threads';
import { CairnError } from '../../platform/errors';
import { builtPath } from '../../platform/installation';
import type { Logger } from '../../platform/log';
import type { Calls, Control, Method, Progress, Reply, Request } from './protocol';

interface Pending {
  resolve(output: unknown): void;
  reject(error: CairnError): void;
  progress?: Progress;
}

/** The main thread's handle on the thread that writes the index. After a crash it starts anew. */
export class IndexerThread {
  private readonly pending = new Map<number, Pending>();
  private worker: Worker | undefined;
  private lastCall = 0;
  private closed = false;

  constructor(
    private readonly databasePath: string,
    private readonly log: Logger,
  ) {
    this.start();
  }

  /** Aborting `signal` asks the work to stop. The call ends once it has. */
  async call<Name extends Method>(
    method: Name,
    input: Calls[Name]['input'],
    { signal, progress }: Partial<Control> = {},
  ): Promise<Calls[Name]['output']> {
    if (this.closed) throw new CairnError('unavailable', 'Cairn is stopping.', 'Start it again.');
    signal?.throwIfAborted();
    const worker = this.worker ?? this.start();
    const call = ++this.lastCall;
    const cancel = (): void => worker.postMessage({ kind: 'cancel', call } satisfies Request);
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Calls[Name]['output']>((resolve, reject) => {
        this.pending.set(call, { resolve, reject, progress });
        worker.postMessage({ kind: 'call', call, method, input } satisfies Request);
      });
    } finally {
      this.pending.delete(call);
      signal?.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    const closing = this.worker && this.call('close', {});
    this.closed = true;
    // A thread that fails here has been logged, and has ended all the same.
    await closing?.catch(() => undefined);
    await this.worker?.terminate();
  }

  private start(): Worker {
    // The host's own flags, such as a test runner's, are not meant for this thread.
    const options = { workerData: this.databasePath, execArgv: [] };
    const worker = (this.worker = new Worker(builtPath('indexer.js'), options));
    let cause = 'it was stopped';
    worker.on('message', (reply: Reply) => this.receive(reply));
    worker.on('error', (error) => {
      cause = error.message;
      this.log.error('The indexer failed', error.cause ?? error);
    });
    worker.on('exit', () => {
      this.worker = undefined;
      const fix =
        "Check that the disk has room, then try again. See logs/cairn.log in Cairn's home.";
      const error = new CairnError('unavailable', `The indexer failed: ${cause}.`, fix);
      for (const pending of this.pending.values()) pending.reject(error);
    });
    return worker;
  }

  private receive(reply: Reply): void {
    if (reply.kind === 'log') {
      return this.log[reply.level](reply.message, reply.detail as Record<string, unknown>);
    }
    const pending = this.pending.get(reply.call);
    if (reply.kind === 'progress') pending?.progress?.(...reply.progress);
    else if (reply.kind === 'result') pending?.resolve(reply.output);
    else pending?.reject(CairnError.fromBody(reply.error));
  }
}
