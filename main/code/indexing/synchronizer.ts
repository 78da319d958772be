import { randomUUID } from 'node:crypto';
import { isoNow } from '../../platform/clock';
import { deferred } from '../../platform/deferred';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { isSameHead, readHead, type Head } from '../../platform/git/refs';
import type { Job, JobControl } from '../../platform/jobs';
import type { Platform } from '../../platform/platform';
import { SerialQueue } from '../../platform/serial-queue';
import type { Checkout } from '../checkout';
import { ROOT } from '../../platform/paths';
import { readRuleSources, type RuleSources } from '../files/rule-sources';
import { checkoutAt, type CheckoutRow } from '../store/checkout-rows';
import type { AppliedChange, LaterStage } from './changes';
import type { IndexerThread } from './indexer-thread';
import {
  GRAPH_STAGES,
  wasCancelled,
  type Control,
  type Plan,
  type Redo,
  type Target,
} from './protocol';

export interface SynchronizerHost {
  platform: Platform;
  thread: IndexerThread;
  laterStages(): LaterStage[];
  /** Whether the folder holds another project now, whose files must not pass for this one's. */
  isReplaced(): boolean;
  onApplied(change: AppliedChange): void;
  /** A run has begun or ended, or the failure has changed. */
  onStateChanged(): void;
}

/** A job that compares the whole checkout with its graph. */
export interface Run {
  job: Job;
  /** Resolves when the graph's own stages have ended: with the cause, if they did not finish. */
  ended: Promise<CairnError | undefined>;
  /** Resolves then, or as soon as the run proves too large for a query to wait for. */
  waitedFor: Promise<unknown>;
}

interface Planned extends Plan {
  target: Target;
  redo: Redo;
  head: Head | undefined;
  begunAt: number;
}

/** More files than this make a job, and queries answer meanwhile from what is there. */
const LARGE_RUN_FILES = 250;

const NO_HEAD: Head = { branch: null, commit: null };

/** The main thread's side of keeping one checkout's graph true to its folder. */
export class Synchronizer {
  /** Set until the graph's stages of the latest run have ended. */
  run: Run | undefined;
  /** Why the last update failed. The next one that covers the whole checkout clears it. */
  failure: CairnError | undefined;
  /** A cancelled run is not taken up again until someone asks, or Cairn restarts. */
  cancelled = false;

  private readonly jobs = new Set<Job>();
  private readonly closing = new AbortController();
  private knownSources: RuleSources | undefined;
  private readonly queue = new SerialQueue();

  constructor(
    private readonly host: SynchronizerHost,
    readonly repoId: string,
    readonly root: string,
  ) {}

  /** Undefined until its first run has begun. */
  get row(): CheckoutRow | undefined {
    return checkoutAt(this.host.platform.indexDb, this.root);
  }

  async checkout(): Promise<Checkout> {
    const { repoId, root } = this;
    const { row } = this;
    const id = row?.id ?? (await this.id());
    const complete = Boolean(row?.complete) && !this.run && !this.failure;
    return { id, repoId, root, isGit: gitLocationAt(root) !== undefined, complete };
  }

  async target(): Promise<Target> {
    const settings = this.host.platform.settings.current;
    return {
      id: await this.id(),
      root: this.root,
      sources: await this.sources(),
      maxFileBytes: settings.max_file_bytes,
      fileLanguages: settings.file_languages,
      parseTimeoutMs: settings.parse_timeout_ms,
    };
  }

  /** As they were last read. */
  async sources(): Promise<RuleSources> {
    return this.knownSources ?? this.rereadSources();
  }

  async rereadSources(): Promise<RuleSources> {
    const { ignore } = this.host.platform.settings.current;
    return (this.knownSources = await readRuleSources(this.root, ignore));
  }

  /** Brings files and folders up to date. When that is much work it starts a run, and returns. */
  update(scopes: string[]): Promise<void> {
    return this.enqueue(async () => {
      const planned = await this.plan(scopes, 'none');
      if (isLarge(planned)) this.startRun();
      else if (this.isWork(planned)) await this.apply(planned, 'save');
      if (planned.head) this.setFailure(undefined);
    });
  }

  /** Whether any file differs from the graph. Neither saves nor queries wait for this. */
  async hasDrifted(): Promise<boolean> {
    return this.isWork(await this.plan([ROOT], 'none'));
  }

  /** Joins the run that is under way, unless this one is to do more. */
  startRun(redo: Redo = 'none', clear = false): Run {
    if (this.run && !clear && redo !== 'all') return this.run;
    const { platform } = this.host;
    const previous = this.run;
    const later = this.host.laterStages();
    const stages = [...GRAPH_STAGES, ...later.map(({ name }) => name)];
    const graphDone = deferred();
    const provedLarge = deferred();

    // Runs wait for each other's graph stages only, so the lane is the job's own.
    const plan = { kind: 'index', repoId: this.repoId, stages, lane: randomUUID() };
    const job = platform.jobs.start(plan, async (control) => {
      if (previous) provedLarge.resolve();
      await previous?.ended;
      await this.runGraphStages(redo, clear, control, provedLarge.resolve);
      graphDone.resolve();
      await ended;
      for (const stage of later) await stage.run(await this.checkout(), control);
    });
    this.jobs.add(job);
    void job.ended.then(() => this.jobs.delete(job));

    const ended = Promise.race([graphDone.promise, job.ended]).then((stopped) => {
      const error =
        stopped && (stopped.error ? CairnError.fromBody(stopped.error) : wasCancelled());
      if (this.run === run) this.run = undefined;
      this.cancelled = error?.code === 'cancelled';
      this.failure = this.cancelled ? undefined : error;
      this.host.onStateChanged();
      return error;
    });
    const run = (this.run = { job, ended, waitedFor: Promise.race([ended, provedLarge.promise]) });
    this.cancelled = false;
    this.host.onStateChanged();
    return run;
  }

  /** Resolves when nothing more will be written. */
  async close(): Promise<void> {
    this.closing.abort(wasCancelled());
    const { jobs } = this.host.platform;
    await this.queue.ended();
    await Promise.all([...this.jobs].map(({ info }) => jobs.cancel(info.job_id)));
  }

  private async runGraphStages(
    redo: Redo,
    clear: boolean,
    control: JobControl,
    onLarge: () => void,
  ): Promise<void> {
    control.progress('scan', 0, 0);
    await this.enqueue(async () => {
      if (clear) await this.host.thread.call('clear', { id: await this.id() }, this.closing);
      await this.rereadSources();
    });
    const isPartial = !this.row?.complete;
    const progress: Control['progress'] = (stage, done, total) => {
      // The scan of a large folder is slow too, and a partial graph gains nothing from it.
      if (isPartial && done > LARGE_RUN_FILES) onLarge();
      control.progress(stage, done, total);
    };
    const planned = await this.plan([ROOT], redo, { ...control, progress });
    if (isLarge(planned)) onLarge();
    await this.apply(planned, 'index', control);
  }

  private async plan(
    scopes: string[],
    redo: Redo,
    control: Partial<Control> = this.closing,
  ): Promise<Planned> {
    const begunAt = performance.now();
    this.requireOwnFolder();
    const target = await this.target();
    // Git moves HEAD last, so the files that are scanned after this are at least as new.
    const head = scopes.includes(ROOT) ? await readHead(gitLocationAt(this.root)) : undefined;
    const plan = await this.host.thread.call('plan', { target, scopes, redo }, control);
    // Only an update of the whole checkout takes on what an interrupted one left.
    return { ...plan, unresolved: head ? plan.unresolved : 0, target, redo, head, begunAt };
  }

  private isWork({ changes, unresolved, head }: Planned): boolean {
    if (changes.length + unresolved > 0) return true;
    return head !== undefined && !(this.row?.complete && isSameHead(head, this.row));
  }

  private async apply(
    { target, changes, redo, head, begunAt }: Planned,
    kind: AppliedChange['kind'],
    control: Partial<Control> = this.closing,
  ): Promise<void> {
    this.requireOwnFolder();
    const { branch, commit, complete } = this.row ?? { ...NO_HEAD, complete: 0 };
    const request = { target, changes, redo, head, time: isoNow(this.host.platform.clock) };
    const applied = await this.host.thread.call('apply', request, control);
    const previousHead = { branch, commit };
    this.host.onApplied({
      ...applied,
      kind,
      durationMs: Math.round((performance.now() - begunAt) * 10) / 10,
      checkout: await this.checkout(),
      wasComplete: Boolean(complete),
      previousHead,
      head: head ?? previousHead,
    });
  }

  private requireOwnFolder(): void {
    if (!this.host.isReplaced()) return;
    const message = `${this.root} no longer holds ${this.repoId}, but another project.`;
    throw new CairnError('not_found', message, {
      agent: 'Pass each of their folders to index_directory.',
      window: 'Add each of their folders on Home.',
    });
  }

  private async id(): Promise<number> {
    const { repoId, root } = this;
    return this.row?.id ?? this.host.thread.call('attach', { repoId, root }, this.closing);
  }

  /** Small updates go one at a time, so that each sees what the last one wrote. */
  private enqueue(work: () => Promise<void>): Promise<void> {
    return this.queue.take(() =>
      work().catch((error) => {
        if (!(error instanceof CairnError)) this.host.platform.log.error('An update failed', error);
        this.setFailure(CairnError.from(error));
        throw error;
      }),
    );
  }

  private setFailure(failure: CairnError | undefined): void {
    const hasChanged = failure?.message !== this.failure?.message;
    this.failure = failure;
    if (hasChanged) this.host.onStateChanged();
  }
}

function isLarge({ changes, unresolved }: Plan): boolean {
  return Math.max(changes.length, unresolved) > LARGE_RUN_FILES;
}
