import { whenAborted, type JobControl } from '../../../platform/jobs';
import type { Unsubscribe } from '../../../platform/listeners';
import type { Platform } from '../../../platform/platform';
import { Vocabulary, type Embedder } from '../../../search';
import type { Checkout } from '../../checkout';
import type { CodeIndex } from '../../repositories/code-index';
import { checkoutAt } from '../../store/checkout-rows';
import { WordTable } from './word-table';

const STAGE = 'embed';

/**
 * Has each checkout's words embedded: in the index job, and after a restart or a new model. Those
 * that a save brings wait for the next query, so that saving never starts the model.
 */
export class CodeVectors {
  private readonly tables = new Map<number, WordTable>();
  /** The checkouts whose stage is under way, each as often as it is. */
  private readonly filling: number[] = [];
  private readonly stops: Unsubscribe[];
  private closed = false;

  constructor(
    private readonly platform: Platform,
    private readonly index: CodeIndex,
    readonly embedder: Embedder,
  ) {
    index.addStage({
      name: STAGE,
      option: 'embed',
      run: (checkout, control) => this.runStage(checkout, control),
      coverage: (checkoutId) => this.tables.get(checkoutId)?.coverage ?? 0,
    });
    this.stops = [
      platform.events.on('repository_changed', () => this.dropUnwanted()),
      platform.events.on('model_changed', ({ state }) => {
        this.dropUnwanted();
        if (state === 'ready') void this.inBackground(this.resume());
      }),
    ];
  }

  /** Takes up where the last engine left off. With nothing to embed, nothing is downloaded. */
  start(): void {
    void this.inBackground(this.prepareIfWanted());
  }

  isWanted({ repoId }: Checkout): boolean {
    return !this.closed && this.index.hasOption(repoId, 'embed');
  }

  /** Undefined unless the model is ready and the checkout is to have vectors. */
  tableOf(checkout: Checkout): WordTable | undefined {
    const { model } = this.embedder;
    if (!model || !this.isWanted(checkout)) return undefined;
    this.dropUnwanted();
    let table = this.tables.get(checkout.id);
    if (!table) {
      // All the tables share one, which goes with the last of them.
      const vocabulary = this.tables.values().next().value?.vocabulary ?? new Vocabulary(model);
      table = new WordTable(this.platform.indexDb, checkout, vocabulary);
      this.tables.set(checkout.id, table);
    }
    return table;
  }

  /** Logs a failure, for work that nothing may be waiting for. */
  inBackground(work: Promise<void>): Promise<void> {
    return work.catch((error) => {
      if (!this.closed) this.platform.log.error('Embedding could not be resumed', error);
    });
  }

  close(): void {
    this.closed = true;
    for (const stop of this.stops) stop();
    for (const table of this.tables.values()) table.close();
  }

  /** Without a model it ends at once and well. `resume` catches up when there is one. */
  private async runStage(checkout: Checkout, { signal, progress }: JobControl): Promise<void> {
    const report = (done: number, total: number): void => {
      signal.throwIfAborted();
      progress(STAGE, done, total);
    };
    report(0, 0);
    this.filling.push(checkout.id);
    try {
      // If the model is replaced meanwhile, the stage starts again with the new one.
      for (let table: WordTable | undefined; !table || table.isClosed;) {
        await untilAborted(signal, this.embedder.prepare());
        table = this.tableOf(checkout);
        if (!table) return;
        await untilAborted(signal, table.update());
        await untilAborted(signal, table.fill(report));
      }
    } finally {
      this.filling.splice(this.filling.indexOf(checkout.id), 1);
      this.announce(checkout);
    }
  }

  private async prepareIfWanted(): Promise<void> {
    const checkouts = await this.index.idleCheckouts();
    if (checkouts.some((checkout) => this.isWanted(checkout))) await this.embedder.prepare();
  }

  /** Gives each checkout that lacks vectors a job, unless its own is about to see to them. */
  private async resume(): Promise<void> {
    for (const checkout of await this.index.idleCheckouts()) {
      const table = this.tableOf(checkout);
      await table?.update();
      if (!table || table.isClosed || this.filling.includes(checkout.id)) continue;
      this.announce(checkout);
      if (table.coverage === 1) continue;
      const plan = { kind: STAGE, repoId: checkout.repoId, stages: [STAGE], lane: STAGE };
      this.platform.jobs.start(plan, (control) => this.runStage(checkout, control));
    }
    if (!this.closed && this.embedder.model) this.embedder.forgetUnusedVectors();
  }

  private dropUnwanted(): void {
    for (const [id, table] of this.tables) {
      const { checkout, vocabulary } = table;
      const isIndexed = checkoutAt(this.platform.indexDb, checkout.root)?.id === id;
      if (isIndexed && this.isWanted(checkout) && vocabulary.model === this.embedder.model)
        continue;
      table.close();
      this.tables.delete(id);
    }
  }

  private announce(checkout: Checkout): void {
    if (!this.tables.has(checkout.id)) return;
    this.platform.events.emit('repository_changed', {
      repo_id: checkout.repoId,
      change: 'updated',
    });
  }
}

/** Stops waiting when `signal` aborts. The work itself is left to notice that. */
async function untilAborted(signal: AbortSignal, work: Promise<unknown>): Promise<void> {
  await Promise.race([work, whenAborted(signal)]);
  signal.throwIfAborted();
}
