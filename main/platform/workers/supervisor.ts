import { systemClock, type Clock } from '../clock';
import { Debounce } from '../debounce';
import { CairnError, type ErrorBody } from '../errors';
import type { Logger } from '../log';
import { Child, type Exit, type Program } from './child';
import type { CallTable, Control, Progress, Reply, Request } from './protocol';

type Options = Program & {
  /** How messages name it, such as `The indexer`. */
  title: string;
  /** It is ended after this long without a call. */
  idleMs?: number;
  /** It is killed if it owes an answer and gives none for this long. */
  silenceMs?: number;
};

interface Pending<Stage> {
  resolve(output: unknown): void;
  reject(error: CairnError): void;
  progress?: Progress<Stage>;
}

interface Run<Calls, Stage> {
  child: Child<Request<keyof Calls>, Reply<Stage>>;
  pending: Map<number, Pending<Stage>>;
}

/** What each unanswered call fails with when its process or thread ends. */
export class ChildEnded extends CairnError {
  constructor(
    title: string,
    readonly exit: Exit,
  ) {
    const fix = "Check that the disk has room, then try again. See logs/cairn.log in Cairn's home.";
    super('unavailable', `${title} failed: ${exit.reason}.`, fix);
  }
}

/** Calls a process or a thread that runs `serveCalls`. It starts on demand, and anew after a crash. */
export class Supervisor<Calls extends CallTable<Calls>, Stage = never> {
  protected run: Run<Calls, Stage> | undefined;
  protected closed = false;

  private readonly idle: Debounce;
  private allEnded: Promise<unknown> | undefined;
  private lastCall = 0;

  constructor(
    private readonly options: Options,
    private readonly log: Logger,
    private readonly clock: Clock = systemClock,
  ) {
    this.idle = new Debounce(clock, () => void this.stop());
  }

  get pid(): number | undefined {
    return this.run?.child.pid;
  }

  /** Aborting `signal` asks the work to stop. The call ends once it has. */
  async call<Name extends keyof Calls>(
    method: Name,
    input: Calls[Name]['input'],
    { signal, progress }: Partial<Control<Stage>> = {},
  ): Promise<Calls[Name]['output']> {
    if (this.closed) throw new CairnError('unavailable', 'Cairn is stopping.', 'Start it again.');
    signal?.throwIfAborted();
    const { child, pending } = this.run?.child.isEnding === false ? this.run : this.start();
    const call = ++this.lastCall;
    const cancel = (): void => child.send({ kind: 'cancel', call });
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Calls[Name]['output']>((resolve, reject) => {
        pending.set(call, { resolve, reject, progress });
        if (pending.size === 1) this.setTimers();
        child.send({ kind: 'call', call, method, input });
      });
    } finally {
      pending.delete(call);
      signal?.removeEventListener('abort', cancel);
      if (this.run?.child === child) this.setTimers();
    }
  }

  /** Ends it at once. The next call starts another. */
  async stop(): Promise<void> {
    this.idle.cancel();
    void this.run?.child.end();
    this.run = undefined;
    await this.allEnded;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop();
  }

  protected start(): Run<Calls, Stage> {
    const run: Run<Calls, Stage> = {
      child: new Child(this.options, (reply) => this.receive(run, reply)),
      pending: new Map(),
    };
    const ended = run.child.ended.then((exit) => this.finish(run, exit));
    this.allEnded = this.allEnded?.then(() => ended) ?? ended;
    return (this.run = run);
  }

  private receive({ pending }: Run<Calls, Stage>, reply: Reply<Stage>): void {
    if (reply.kind === 'log') {
      return this.log[reply.level](reply.message, reply.detail as Record<string, unknown>);
    }
    const call = pending.get(reply.call);
    if (reply.kind === 'progress') call?.progress?.(...reply.progress);
    else if (reply.kind === 'result') call?.resolve(reply.output);
    else call?.reject(CairnError.fromBody(reply.error));
  }

  private finish(run: Run<Calls, Stage>, exit: Exit): void {
    const { title } = this.options;
    const { error, reason, stderr } = exit;
    if (error) this.log.error(`${title} failed`, error.cause ?? error);
    if (this.run === run) {
      if (!error) this.log.warn(`${title} ended (${reason})`, { stderr });
      this.run = undefined;
      this.idle.cancel();
    }
    // Set when the disk is to blame, and not the thread.
    const refusal = (error as { refusal?: ErrorBody } | undefined)?.refusal;
    const failure = refusal ? CairnError.fromBody(refusal) : new ChildEnded(title, exit);
    for (const call of run.pending.values()) call.reject(failure);
  }

  private setTimers(): void {
    const { idleMs, silenceMs } = this.options;
    const isIdle = this.run?.pending.size === 0;
    this.idle.cancel();
    this.run?.child.clearDeadline();
    if (isIdle && idleMs !== undefined) this.idle.trigger(idleMs);
    if (!isIdle && silenceMs !== undefined) this.run?.child.setDeadline(this.clock, silenceMs);
  }
}
