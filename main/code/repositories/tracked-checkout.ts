import { gitLocationAt } from '../../platform/git/location';
import { isSameHead, readHead } from '../../platform/git/refs';
import { ROOT } from '../../platform/paths';
import type { Checkout } from '../checkout';
import { isRootPresent } from '../files/root-folder';
import { Synchronizer, type SynchronizerHost } from '../indexing/synchronizer';
import { countsOf } from '../store/summaries';
import { Follower } from '../watching/follower';
import type { CheckoutRecord } from './catalog';
import type { CheckoutReport, Freshness, WatchState } from './reports';

export interface CheckoutHost extends SynchronizerHost {
  isPaused(): boolean;
}

/** A checkout while the engine runs: its graph's upkeep, and its watch if it has one. */
export class TrackedCheckout {
  readonly repoId: string;
  readonly root: string;
  readonly synchronizer: Synchronizer;
  /** Whether the user wants it watched. */
  watch: boolean;
  follower: Follower | undefined;
  /** How long its last save took. */
  persistMs: number | null = null;

  private stopping: Promise<unknown> = Promise.resolve();
  private closed = false;
  private wasPresent = true;

  constructor(
    private readonly host: CheckoutHost,
    { repoId, root, watch }: CheckoutRecord,
  ) {
    this.repoId = repoId;
    this.root = root;
    this.watch = watch;
    const onStateChanged = (): void => {
      if (this.closed) return;
      this.applyWatchState();
      if (!this.synchronizer.failure) void this.follower?.flush();
      host.onStateChanged();
    };
    this.synchronizer = new Synchronizer({ ...host, onStateChanged }, repoId, root);
  }

  /** Whether its folder holds another project now. */
  get isReplaced(): boolean {
    return this.host.isReplaced();
  }

  get watchState(): WatchState {
    if (this.follower) return this.follower.pollingNotice ? 'polling' : 'watching';
    return this.watch ? 'paused' : 'off';
  }

  /** Carries on with a graph that is missing or partial, and follows the folder if it should. */
  start(): void {
    if (this.closed) return;
    if (!this.synchronizer.row?.complete && this.isPresent) this.synchronizer.startRun();
    this.applyWatchState();
  }

  /** Starts or stops following, to match the user's wish, the pause and any cancelling. */
  applyWatchState(): void {
    const { host, synchronizer } = this;
    if (this.watch && !this.closed && !host.isPaused() && !synchronizer.cancelled) {
      this.follower ??= new Follower(host.platform, synchronizer, () => host.onStateChanged());
    } else {
      this.stopFollowing();
    }
  }

  /** No watcher hears that a folder has come back, and none at all while it is not followed. */
  noticePresence(): void {
    const isPresent = isRootPresent(this.root);
    if (isPresent === this.wasPresent || this.closed) return;
    this.wasPresent = isPresent;
    if (isPresent) this.follower?.startOver();
    this.host.onStateChanged();
  }

  stopFollowing(): void {
    this.stopping = Promise.all([this.stopping, this.follower?.close()]);
    this.follower = undefined;
  }

  /** Waits until the graph holds every save so far, unless a large run stands in the way. */
  async caughtUp(): Promise<void> {
    await this.synchronizer.run?.waitedFor;
    await this.follower?.caughtUp();
  }

  /** As `caughtUp`, and also for a commit, which changes no file. */
  async caughtUpWithHead(): Promise<void> {
    if (this.follower && (await this.hasHeadMoved())) this.follower?.markDirty(ROOT);
    await this.caughtUp();
  }

  async outdated(): Promise<Checkout['outdated']> {
    if (this.follower || !this.synchronizer.row?.complete) return undefined;
    if (this.watch && this.host.isPaused()) return 'paused';
    return (await this.hasHeadMoved()) ? 'stale' : undefined;
  }

  async report(): Promise<CheckoutReport> {
    this.noticePresence();
    const freshness = await this.freshness();
    const { row, run } = this.synchronizer;
    const { files, symbols } = countsOf(this.host.platform.indexDb, row?.id);
    return {
      root: this.root,
      branch: row?.branch ?? null,
      indexed_commit: row?.commit ?? null,
      indexed_at: row?.indexedAt ?? null,
      freshness,
      watch: this.watchState,
      notice: this.noticeFor(freshness),
      job_id: run?.job.info.job_id,
      files,
      symbols,
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    this.stopFollowing();
    await Promise.all([this.stopping, this.synchronizer.close()]);
  }

  private get isPresent(): boolean {
    return isRootPresent(this.root) && !this.isReplaced;
  }

  private async freshness(): Promise<Freshness> {
    const hasHeadMoved = await this.hasHeadMoved();
    const { run, failure, row } = this.synchronizer;
    if (!this.isPresent) return 'missing';
    if (run) return 'indexing';
    if (failure) return 'error';
    if (!row?.complete) return 'partial';
    if (hasHeadMoved) return 'stale';
    return this.follower ? 'fresh' : 'unwatched';
  }

  private noticeFor(freshness: Freshness): string | undefined {
    const { failure } = this.synchronizer;
    switch (freshness) {
      case 'missing':
        return 'The folder has been moved, deleted or given to another project. Index it where it is now, and it keeps all that Cairn knows of it.';
      case 'error':
        return `${failure?.message} ${failure?.fix}`;
      case 'partial':
        return 'Indexing stopped part of the way. Index the folder again, or restart Cairn, to go on.';
      default:
        return this.follower?.pollingNotice;
    }
  }

  private async hasHeadMoved(): Promise<boolean> {
    return !isSameHead(await readHead(gitLocationAt(this.root)), this.synchronizer.row);
  }
}
