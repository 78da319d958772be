import { randomUUID } from 'node:crypto';
import { DAY_MS } from '../../../platform/clock';
import { CairnError } from '../../../platform/errors';
import type { Platform } from '../../../platform/platform';
import { SerialQueue } from '../../../platform/serial-queue';
import { inSlices } from '../../../platform/slices';
import { GLOBAL, type Brain } from '../../sources/brain/brain';
import type { Brains } from '../../sources/brain/brains';
import type { Anchoring } from '../../sources/brain/memories/anchoring';
import type { Document } from '../../sources/brain/store/document';
import type { BrainView } from '../../sources/brain/view';
import { applyChanges, logChanges, revertChanges } from './apply';
import { isEmpty, noChanges, subjectsOf, type Changes } from './changes';
import { planChanges, type PlanContext } from './plan';
import { Records, type RunRecord } from './records';
import { Reviews } from './reviews';
import { Unused } from './unused';
import { UsageStats } from './usage-stats';

declare module '../../../platform/events' {
  interface EventMap {
    /** A consolidation changed a brain, or was undone. No `repo_id` means the global one. */
    consolidation_changed: { run_id: string; repo_id?: string; change: 'ran' | 'undone' };
  }
}

export interface RunOptions {
  dryRun?: boolean;
  startedBy: RunRecord['started_by'];
  author?: string;
}

export interface Run {
  /** Null for a dry run, and for one that changed nothing. */
  runId: string | null;
  parts: { brain: Brain; changes: Changes; unused?: Document[] }[];
}

/** For this long, the daily run does not repeat what someone has undone. */
const UNDO_HOLDS_DAYS = 30;

/** Runs consolidations, one at a time, and takes them back. */
export class Consolidator {
  readonly records: Records;
  readonly reviews: Reviews;

  readonly unused: Unused;
  private readonly closing = new AbortController();
  private readonly queue = new SerialQueue();

  constructor(
    private readonly platform: Platform,
    private readonly brains: Brains,
    private readonly anchoring: Anchoring,
  ) {
    this.records = new Records(platform.userDb);
    this.reviews = new Reviews(platform, brains, this.records);
    this.unused = new Unused(platform.inbox, brains, this.records);
    platform.events.on('repository_changed', ({ repo_id, forget }) => {
      if (forget) this.records.erase(repo_id);
    });
  }

  run(brains: readonly Brain[], options: RunOptions): Promise<Run> {
    return this.inTurn(async () => {
      const runId = `run_${randomUUID().slice(0, 8)}`;
      const parts: Run['parts'] = [];
      for (const brain of brains) {
        const { plan, unused } = await this.plan(brain, options);
        if (!options.dryRun) this.unused.propose(brain, unused);
        const isToApply = !options.dryRun && !isEmpty(plan);
        parts.push({
          brain,
          unused,
          changes: isToApply ? await this.apply(brain, plan, runId, options) : plan,
        });
      }
      const isRecorded = !options.dryRun && parts.some(({ changes }) => !isEmpty(changes));
      return { runId: isRecorded ? runId : null, parts };
    });
  }

  /** Without an id, the latest run in these brains that has not been undone. */
  undo(brains: readonly Brain[], runId: string | undefined, author?: string): Promise<Run> {
    return this.inTurn(async () => {
      const standing = this.records
        .runsOf(brains.map(({ id }) => id))
        .filter((run) => !run.undone_at);
      const run_id = runId ?? standing[0]?.run_id;
      const records = standing.filter((record) => record.run_id === run_id);
      if (!run_id || records.length === 0) {
        const message = `There is no consolidation ${runId ? 'of that id ' : ''}to undo.`;
        throw new CairnError('not_found', message, {
          agent: 'list_consolidations shows the recent ones.',
        });
      }
      const parts: Run['parts'] = [];
      for (const record of records) {
        const brain = this.brains.open(record.brain);
        await inSlices(revertChanges(brain, record.changes, this), this.closing.signal);
        this.records.markUndone(record, this.platform.clock.now());
        brain.meta.log([{ op: 'consolidate_undo', run_id }], author);
        this.announce(run_id, brain, 'undone');
        parts.push({ brain, changes: record.changes });
      }
      return { runId: run_id, parts };
    });
  }

  /** What a run judges a brain's documents by, up to date. */
  async contextOf(brain: Brain): Promise<PlanContext> {
    const view = await this.brains.viewOf(brain.repoId);
    const views = [view, ...(await this.viewsLinkingTo(brain))];
    for (const each of views) await this.anchoring.caughtUp(each);
    const now = this.platform.clock.now();
    const stats = await inSlices(UsageStats.of(brain, views), this.closing.signal);
    const hasFreshAnchor = (document: Document): boolean =>
      views
        .flatMap((each) => this.anchoring.of(each, document))
        .some(({ state }) => state === 'fresh');
    return { view, stats, records: this.records, now, hasFreshAnchor };
  }

  async close(): Promise<void> {
    this.closing.abort(new CairnError('cancelled', 'Cairn is stopping.', 'Start it again.'));
    await this.queue.ended();
  }

  private async plan(
    brain: Brain,
    { startedBy }: RunOptions,
  ): Promise<{ plan: Changes; unused: Document[] }> {
    if (brain.documents('memory').length > 1) await brain.index.notes.vectors.caughtUp();
    const context = await this.contextOf(brain);
    const isHeld = ({ undone_at }: RunRecord): boolean =>
      undone_at !== null && context.now - undone_at < UNDO_HOLDS_DAYS * DAY_MS;
    const undone = startedBy === 'daily' ? this.records.runsOf([brain.id]).filter(isHeld) : [];
    const subjects = new Set(undone.flatMap(({ changes }) => subjectsOf(changes)));
    const spared = { subjects, attachedFiles: startedBy === 'daily' };
    const plan = await inSlices(planChanges(context, spared), this.closing.signal);
    return { plan, unused: this.unused.find(context) };
  }

  private async apply(
    brain: Brain,
    plan: Changes,
    run_id: string,
    options: RunOptions,
  ): Promise<Changes> {
    const changes = noChanges();
    const record = { run_id, brain: brain.id, at: this.platform.clock.now(), undone_at: null };
    try {
      await inSlices(applyChanges(brain, plan, changes, this), this.closing.signal);
    } finally {
      if (!isEmpty(changes)) {
        this.records.addRun({ ...record, started_by: options.startedBy, changes });
        const mayLog = options.startedBy !== 'daily' || !brain.isAttached();
        if (mayLog) logChanges(brain, changes, options.author);
        this.announce(run_id, brain, 'ran');
      }
    }
    return changes;
  }

  /** Any repository's brain may link to the global one. */
  private async viewsLinkingTo(brain: Brain): Promise<BrainView[]> {
    if (brain.repoId || brain.documents().length === 0) return [];
    const others = this.brains.ids().filter((id) => id !== GLOBAL);
    return Promise.all(others.map((id) => this.brains.viewOf(id)));
  }

  private announce(run_id: string, { repoId }: Brain, change: 'ran' | 'undone'): void {
    this.platform.events.emit('consolidation_changed', { run_id, repo_id: repoId, change });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.queue.take(() => {
      this.closing.signal.throwIfAborted();
      return work();
    });
  }
}
