import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import { lowerPriority, startChild } from '../../platform/child-process';
import type { Clock } from '../../platform/clock';
import { builtPath } from '../../platform/installation';
import type { Logger } from '../../platform/log';
import type { Embedding, EmbedRequest, FromEmbedder, ModelToLoad, ToEmbedder } from './protocol';

export const IDLE_MS = 120_000;
/** A process that owes an answer and gives none for this long is stuck. */
const SILENCE_MS = 120_000;
const MAX_CRASHES_IN_A_ROW = 3;
const KEPT_STDERR_LENGTH = 2000;

interface Pending {
  request: EmbedRequest;
  resolve: (embeddings: Embedding[] | undefined) => void;
}

/** The child process that runs a model. It starts on demand and after a crash, and ends when idle. */
export class ModelProcess {
  /** The most memory that it has held. */
  peakBytes = 0;

  private child: ChildProcess | undefined;
  private ended: Promise<unknown> = Promise.resolve();
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private crashes = 0;
  private closed = false;
  private cancelTimer = (): void => {};

  constructor(
    private readonly model: ModelToLoad,
    private readonly host: { clock: Clock; log: Logger },
    private readonly onFailure: (cause: string) => void,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Gives undefined once it has failed or is closed. */
  embed(texts: string[], urgent: boolean): Promise<Embedding[] | undefined> {
    if (this.closed) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const request = { id: ++this.lastId, texts, urgent };
      this.pending.set(request.id, { request, resolve });
      if (this.child) this.send(request);
      else this.start();
      if (this.pending.size === 1) this.setTimer();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const { resolve } of this.pending.values()) resolve(undefined);
    this.pending.clear();
    this.stop();
    await this.ended;
  }

  private start(): void {
    const child = (this.child = startChild(builtPath('embedder.mjs')));
    let stderr = '';
    const keep = (text: string) => (stderr = (stderr + text).slice(0, KEPT_STDERR_LENGTH));
    child.on('message', (message: FromEmbedder) => this.child === child && this.receive(message));
    child.on('error', (error) => keep(error.message));
    child.stderr?.on('data', (chunk: Buffer) => keep(chunk.toString()));
    this.ended = new Promise((resolve) => child.once('close', resolve));
    child.once('close', (code, signal) => {
      if (this.child === child) this.recover(signal ?? `exit code ${code}`, stderr);
    });

    // Not the lowest, because queries run there too.
    lowerPriority(child, constants.priority.PRIORITY_BELOW_NORMAL);
    this.send({ load: this.model });
    for (const { request } of this.pending.values()) this.send(request);
  }

  private send(message: ToEmbedder): void {
    // A send fails only when the process is gone, and `close` reports that.
    if (this.child?.connected) this.child.send(message, () => {});
  }

  private receive(message: FromEmbedder): void {
    if ('failure' in message) return this.fail(message.failure);
    this.crashes = 0;
    this.peakBytes = Math.max(this.peakBytes, message.peakBytes);
    this.pending.get(message.id)?.resolve(message.embeddings);
    this.pending.delete(message.id);
    this.setTimer();
  }

  private recover(reason: string, stderr: string): void {
    this.host.log.warn(`The embedder ended (${reason})`, { stderr });
    this.stop();
    if (this.pending.size === 0) return;
    if (++this.crashes >= MAX_CRASHES_IN_A_ROW) return this.fail(`it keeps crashing (${reason})`);
    this.start();
    this.setTimer();
  }

  private fail(cause: string): void {
    this.onFailure(cause);
    void this.close();
  }

  private setTimer(): void {
    const { clock } = this.host;
    this.cancelTimer();
    this.cancelTimer =
      this.pending.size === 0
        ? clock.after(IDLE_MS, () => this.stop())
        : clock.after(SILENCE_MS, () => this.child?.kill('SIGKILL'));
  }

  /** It holds nothing worth saving, so it is simply killed. */
  private stop(): void {
    this.cancelTimer();
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
