import type { Clock } from '../../platform/clock';
import { messageOf } from '../../platform/errors';
import { builtPath } from '../../platform/installation';
import type { Logger } from '../../platform/log';
import { LOW_PRIORITY } from '../../platform/workers/child';
import { ChildEnded, Supervisor } from '../../platform/workers/supervisor';
import type { EmbedderCalls, Embedding, ModelToLoad } from './protocol';

export const IDLE_MS = 120_000;
const SILENCE_MS = 120_000;
const MAX_CRASHES_IN_A_ROW = 3;

/** The child process that runs a model. Work that a crash cut short is sent again. */
export class ModelProcess extends Supervisor<EmbedderCalls> {
  /** The most memory that it has held. */
  peakBytes = 0;

  private answeredFrom: number | undefined;
  /** All the calls that one crash ends fail with the same error. */
  private readonly crashes = new Set<ChildEnded>();

  constructor(
    private readonly model: ModelToLoad,
    { clock, log }: { clock: Clock; log: Logger },
    private readonly onFailure: (cause: string) => void,
  ) {
    const path = builtPath('embedder.mjs');
    const limits = { priority: LOW_PRIORITY, idleMs: IDLE_MS, silenceMs: SILENCE_MS };
    super({ title: 'The embedder', kind: 'process', path, ...limits }, log, clock);
  }

  /** Whether it has answered since it last started. */
  get isLoaded(): boolean {
    return this.pid !== undefined && this.pid === this.answeredFrom;
  }

  /** Gives undefined once it has failed or is closed. */
  async embed(texts: string[], urgent: boolean): Promise<Embedding[] | undefined> {
    while (!this.closed) {
      try {
        const answer = await this.call('embed', { model: this.model, texts, urgent });
        this.crashes.clear();
        this.answeredFrom = this.pid;
        this.peakBytes = Math.max(this.peakBytes, answer.peakBytes);
        return answer.embeddings;
      } catch (error) {
        if (!(error instanceof ChildEnded)) this.fail(messageOf(error));
        else if (this.crashes.add(error).size >= MAX_CRASHES_IN_A_ROW) {
          this.fail(`it keeps crashing (${error.exit.reason})`);
        }
      }
    }
    return undefined;
  }

  private fail(cause: string): void {
    if (this.closed) return;
    void this.close();
    this.onFailure(cause);
  }
}
