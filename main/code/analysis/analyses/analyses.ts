import { within } from '../../../platform/clock';
import { prepared } from '../../../platform/database/connection';
import { builtPath } from '../../../platform/installation';
import { operationsUsing } from '../../../platform/registry/operation';
import type { Platform } from '../../../platform/platform';
import { Supervisor } from '../../../platform/workers/supervisor';
import type { Checkout } from '../../checkout';
import type { QueryServices } from '../../graph/reading/query';
import type { Analysed, Analysis, AnalystCalls } from './analysis';

export type AnalysisServices = QueryServices & { analyses: Analyses };

export const defineAnalysisQuery = operationsUsing<AnalysisServices>();

const IDLE_MS = 20_000;
const RESULTS_KEPT = 48;
/** Unless somebody needs it current, a costly run is repeated only after this many times its length. */
const REST = 50;
const COSTLY_MS = 2000;

interface Slot {
  last?: Analysed<unknown>;
  running?: Promise<void>;
  /** Of its latest run. */
  begunAt: number;
  tookMs: number;
}

/** Runs analyses in a thread that ends when idle, and keeps each result until the graph changes. */
export class Analyses {
  private readonly thread: Supervisor<AnalystCalls>;
  /** The least recently used comes first. */
  private readonly slots = new Map<string, Slot>();

  constructor(private readonly platform: Platform) {
    const program = {
      title: 'The analysis',
      kind: 'thread' as const,
      path: builtPath('analyst.js'),
      workerData: platform.indexDb.name,
      idleMs: IDLE_MS,
    };
    this.thread = new Supervisor(program, platform.log, platform.clock);
  }

  /** The result for the graph as it is now. Callers share it, so they must not change it. */
  async current<Result, Options>(
    checkout: Checkout,
    analysis: Analysis<Result, Options>,
    options?: Options,
  ): Promise<Result> {
    const slot = this.slotFor(checkout, analysis.name, options);
    const wanted = this.revisionOf(checkout);
    while (!slot.last || slot.last.revision < wanted) {
      await (slot.running ??= this.run(slot, { name: analysis.name, checkout, options }));
    }
    return slot.last.result as Result;
  }

  /**
   * For answers that must be quick: the newest result there is, once the latest run has had `waitMs`.
   * It may be of an earlier graph, and is then renewed for a later caller.
   */
  async latest<Result>(
    checkout: Checkout,
    analysis: Analysis<Result>,
    waitMs = 0,
  ): Promise<Result | undefined> {
    const { clock } = this.platform;
    const slot = this.slotFor(checkout, analysis.name, undefined);
    const isResting = slot.tookMs > COSTLY_MS && clock.now() < slot.begunAt + REST * slot.tookMs;
    // The thread logs its own failures, and the caller can do without the result.
    const renewed = isResting ? undefined : this.current(checkout, analysis).catch(() => undefined);
    const leftMs = slot.begunAt + waitMs - clock.now();
    if (renewed && leftMs > 0) await within(clock, leftMs, renewed);
    return slot.last?.result as Result | undefined;
  }

  close(): Promise<void> {
    return this.thread.close();
  }

  private async run(slot: Slot, request: AnalystCalls['analyse']['input']): Promise<void> {
    const { clock } = this.platform;
    slot.begunAt = clock.now();
    try {
      slot.last = await this.thread.call('analyse', request);
      slot.tookMs = clock.now() - slot.begunAt;
    } finally {
      slot.running = undefined;
    }
  }

  /** A checkout that has been removed has no result that is new enough. */
  private revisionOf({ id }: Checkout): number {
    const sql = 'SELECT revision FROM checkouts WHERE id = ?';
    return prepared<number>(this.platform.indexDb, sql).pluck().get(id) ?? Infinity;
  }

  private slotFor({ id }: Checkout, name: string, options: unknown): Slot {
    const key = JSON.stringify([id, name, options]);
    const slot = this.slots.get(key) ?? { begunAt: 0, tookMs: 0 };
    this.slots.delete(key);
    this.slots.set(key, slot);
    const [oldest = ''] = this.slots.keys();
    if (this.slots.size > RESULTS_KEPT) this.slots.delete(oldest);
    return slot;
  }
}
