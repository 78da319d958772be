import { whenAborted, type JobControl } from '../../../platform/jobs';
import type { Unsubscribe } from '../../../platform/listeners';
import type { Platform } from '../../../platform/platform';
import type { Embedder } from '../../../search';
import type { Analyses } from '../../analysis/analyses/analyses';
import { centrality, centralityOf } from '../../analysis/centrality/centrality';
import type { Checkout } from '../../checkout';
import type { AppliedChange } from '../../indexing/changes';
import type { CodeIndex } from '../../repositories/code-index';
import { checkoutAt } from '../../store/checkout-rows';
import { Debounce } from '../../../platform/debounce';
import { EmbeddingBackfill } from './embedding-backfill';
import { VectorTable, type Gap } from './vector-table';

const STAGE = 'embed';
/** Fewer symbols than this are embedded sooner than they could be ranked. */
const WORTH_RANKING = 200;
/** Saves come in bursts, and the queries that follow them come first. */
const AFTER_SAVE_MS = 100;
const AFTER_SAVE_LONGEST_MS = 2000;

/** Gives each checkout its vectors: in the index job, after a save, a restart or a new model. */
export class CodeVectors {
  private readonly backfills = new Map<number, EmbeddingBackfill>();
  /** How many stages are under way for each checkout. */
  private readonly stages = new Map<number, number>();
  private readonly saved: AppliedChange[] = [];
  private readonly afterSaves: Debounce;
  private readonly stops: Unsubscribe[];
  private closed = false;

  constructor(
    private readonly platform: Platform,
    private readonly index: CodeIndex,
    private readonly analyses: Analyses,
    readonly embedder: Embedder,
  ) {
    this.afterSaves = new Debounce(platform.clock, () => this.followSaves());
    index.addStage({
      name: STAGE,
      option: 'embed',
      run: (checkout, control) => this.runStage(checkout, control),
      coverage: (checkoutId) => this.backfills.get(checkoutId)?.table.coverage ?? 0,
    });
    this.stops = [
      index.onApplied((change) => {
        if (change.kind !== 'save' || !this.isWanted(change.checkout)) return;
        this.saved.push(change);
        this.afterSaves.trigger(AFTER_SAVE_MS, AFTER_SAVE_LONGEST_MS);
      }),
      platform.events.on('repository_changed', () => this.dropUnwanted()),
      platform.events.on('model_changed', ({ state }) => {
        this.dropUnwanted();
        if (state === 'ready') this.inBackground(this.resume());
      }),
    ];
  }

  /** Takes up where the last engine left off. With nothing to embed, nothing is downloaded. */
  start(): void {
    this.inBackground(this.prepareIfWanted());
  }

  isWanted({ repoId }: Checkout): boolean {
    return !this.closed && this.index.hasOption(repoId, 'embed');
  }

  /** Undefined unless the model is ready and the checkout is to have vectors. */
  backfillOf(checkout: Checkout): EmbeddingBackfill | undefined {
    const { model } = this.embedder;
    if (!model || !this.isWanted(checkout)) return undefined;
    this.dropUnwanted();
    let backfill = this.backfills.get(checkout.id);
    if (!backfill) {
      const table = new VectorTable(this.platform.indexDb, checkout.id, model);
      this.backfills.set(
        checkout.id,
        (backfill = new EmbeddingBackfill(this.platform, checkout, table)),
      );
    }
    return backfill;
  }

  close(): void {
    this.closed = true;
    for (const stop of this.stops) stop();
    this.afterSaves.cancel();
    for (const backfill of this.backfills.values()) backfill.close();
  }

  /** Without a model it ends at once and well. `resume` catches up when there is one. */
  private async runStage(checkout: Checkout, control: JobControl): Promise<void> {
    const { signal, progress } = control;
    const count = (step: number) =>
      this.stages.set(checkout.id, (this.stages.get(checkout.id) ?? 0) + step);
    progress(STAGE, 0, 0);
    count(1);
    try {
      // If the model is replaced meanwhile, the stage starts again with the new one.
      for (let backfill: EmbeddingBackfill | undefined; !backfill || backfill.isClosed;) {
        await untilAborted(signal, this.embedder.prepare());
        backfill = this.backfillOf(checkout);
        if (!backfill) return;
        await untilAborted(signal, this.fillAll(backfill, control));
      }
    } finally {
      count(-1);
      this.announce(checkout);
    }
  }

  private async fillAll(
    backfill: EmbeddingBackfill,
    { signal, progress }: JobControl,
  ): Promise<void> {
    const { table, checkout } = backfill;
    const report = (): void => {
      signal.throwIfAborted();
      progress(STAGE, table.embedded, table.total);
    };
    try {
      const gaps = await backfill.findGaps();
      report();
      await backfill.fill(await this.mostCentralFirst(checkout, gaps), report);
    } catch (error) {
      if (!backfill.isClosed) throw error;
    }
  }

  private async mostCentralFirst(checkout: Checkout, gaps: Gap[]): Promise<Gap[]> {
    if (gaps.length < WORTH_RANKING) return gaps;
    const ranks = await this.analyses.current(checkout, centrality);
    const ranked = gaps.map((gap) => ({
      gap,
      rank: gap.isTest ? -1 : centralityOf(ranks, gap.row),
    }));
    return ranked.sort((a, b) => b.rank - a.rank).map(({ gap }) => gap);
  }

  private async prepareIfWanted(): Promise<void> {
    const checkouts = await this.index.idleCheckouts();
    if (checkouts.some((checkout) => this.isWanted(checkout))) await this.embedder.prepare();
  }

  /** Gives each checkout that lacks vectors a job, unless its own is about to see to them. */
  private async resume(): Promise<void> {
    for (const checkout of await this.index.idleCheckouts()) {
      const backfill = this.backfillOf(checkout);
      await backfill?.loaded;
      if (!backfill || backfill.isClosed || this.stages.get(checkout.id)) continue;
      this.announce(checkout);
      if (backfill.table.coverage === 1) continue;
      const plan = { kind: STAGE, repoId: checkout.repoId, stages: [STAGE], lane: STAGE };
      this.platform.jobs.start(plan, (control) => this.runStage(checkout, control));
    }
    if (!this.closed && this.embedder.model) this.embedder.forgetUnusedVectors();
  }

  private followSaves(): void {
    void this.embedder.prepare();
    for (const { checkout, files } of this.saved.splice(0)) {
      const paths = files.map(({ file_path }) => file_path);
      this.backfillOf(checkout)?.follow(paths);
    }
  }

  private dropUnwanted(): void {
    for (const [id, backfill] of this.backfills) {
      const { checkout, table } = backfill;
      const isIndexed = checkoutAt(this.platform.indexDb, checkout.root)?.id === id;
      if (isIndexed && this.isWanted(checkout) && table.model === this.embedder.model) continue;
      backfill.close();
      this.backfills.delete(id);
    }
  }

  private announce(checkout: Checkout): void {
    if (!this.backfills.has(checkout.id)) return;
    this.platform.events.emit('repository_changed', {
      repo_id: checkout.repoId,
      change: 'updated',
    });
  }

  private inBackground(work: Promise<void>): void {
    work.catch((error) => {
      if (!this.closed) this.platform.log.error('Embedding could not be resumed', error);
    });
  }
}

/** Stops waiting when `signal` aborts. The work itself is left to notice that. */
async function untilAborted(signal: AbortSignal, work: Promise<unknown>): Promise<void> {
  await Promise.race([work, whenAborted(signal)]);
  signal.throwIfAborted();
}
