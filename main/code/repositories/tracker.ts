import { gitLocationAt } from '../../platform/git/location';
import type { Platform } from '../../platform/platform';
import { SerialQueue } from '../../platform/serial-queue';
import { isRootPresent } from '../files/root-folder';
import type { AppliedChange, LaterStage } from '../indexing/changes';
import { IndexerThread } from '../indexing/indexer-thread';
import { allCheckouts } from '../store/checkout-rows';
import { Debounce } from '../../platform/debounce';
import { scheduleReconciling } from '../watching/reconcile-schedule';
import { Catalog, type CheckoutRecord, type Repository } from './catalog';
import { TrackedCheckout } from './tracked-checkout';

/** Saves come in spells, and what is in memory makes the next one quick. */
const TIDY_AFTER_MS = 30_000;

/** Owns every checkout that is indexed, and the thread that indexes them. */
export class Tracker {
  readonly catalog: Catalog;
  readonly thread: IndexerThread;
  readonly laterStages: LaterStage[] = [];
  paused = false;

  private readonly checkouts = new Map<string, TrackedCheckout>();
  private readonly tidying: Debounce;
  private readonly stops: (() => void)[];
  private readonly drops = new SerialQueue();

  constructor(
    private readonly platform: Platform,
    private readonly onApplied: (change: AppliedChange) => void,
  ) {
    this.catalog = new Catalog(platform.userDb);
    this.thread = new IndexerThread(platform.home.indexDatabase, platform.log);
    this.tidying = new Debounce(platform.clock, () => this.inBackground('tidy'));
    this.stops = [
      scheduleReconciling(platform, (isDue) => this.onBeat(isDue)),
      platform.events.on('settings_changed', ({ keys }) => {
        if (!keys.includes('ignore') && !keys.includes('max_file_bytes')) return;
        for (const { follower } of this.all()) follower?.startOver();
      }),
    ];
  }

  /** Takes up where the last engine left off. */
  start(): void {
    for (const record of this.catalog.checkouts()) this.track(record);
    this.dropRemovedWorktrees();
    for (const checkout of this.all()) checkout.start();
    // A kill between the two databases' writes leaves a graph that nothing refers to.
    const orphans = allCheckouts(this.platform.indexDb).filter(({ root }) => !this.at(root));
    for (const { id } of orphans) this.whileDropping(() => this.thread.call('drop', { id }));
    if (this.checkouts.size === 0) return;
    this.warm();
    this.tidying.trigger(TIDY_AFTER_MS);
  }

  all(): TrackedCheckout[] {
    return [...this.checkouts.values()];
  }

  at(root: string): TrackedCheckout | undefined {
    return this.checkouts.get(root);
  }

  of(repoId: string): TrackedCheckout[] {
    return this.all().filter((checkout) => checkout.repoId === repoId);
  }

  /** Waits for the graphs that are being dropped, as one of them may be at the same root. */
  async dropsEnded(): Promise<void> {
    await this.drops.ended();
  }

  /** Starts a parser, so that it is ready when the scan is. */
  warm(): void {
    this.inBackground('warm');
  }

  /** Adds a checkout, or changes whether it is watched. Its first run is the caller's to start. */
  save(record: CheckoutRecord): TrackedCheckout {
    this.catalog.saveCheckout(record);
    const checkout = this.at(record.root) ?? this.track(record);
    checkout.watch = record.watch;
    return checkout;
  }

  /** Starts the checkouts of a repository that have never been indexed. */
  startUnindexed(repoId: string): void {
    for (const checkout of this.of(repoId)) if (!checkout.synchronizer.row) checkout.start();
  }

  /** Forgets a checkout and deletes its graph. */
  drop(checkout: TrackedCheckout): Promise<void> {
    if (this.at(checkout.root) !== checkout) return this.dropsEnded();
    this.checkouts.delete(checkout.root);
    this.catalog.deleteCheckout(checkout.root);
    const closing = checkout.close();
    this.whileDropping(async () => {
      await closing;
      const { row } = checkout.synchronizer;
      if (row) await this.thread.call('drop', { id: row.id });
      this.tidying.trigger(TIDY_AFTER_MS);
    });
    return this.dropsEnded();
  }

  /** A worktree is cheap to index again, so one that has gone is not waited for. */
  dropRemovedWorktrees(): void {
    const mainRoots = new Set(this.catalog.repositories().map(({ root }) => root));
    for (const checkout of this.all()) {
      const { root, repoId } = checkout;
      if (mainRoots.has(root) || (isRootPresent(root) && gitLocationAt(root))) continue;
      void this.drop(checkout).then(() => this.announce(repoId));
    }
  }

  announce(repoId: string): void {
    this.platform.events.emit('repository_changed', { repo_id: repoId, change: 'updated' });
  }

  async close(): Promise<void> {
    for (const stop of this.stops) stop();
    await Promise.all([...this.all().map((checkout) => checkout.close()), this.drops.ended()]);
    this.tidying.cancel();
    await this.thread.close();
  }

  private track(record: CheckoutRecord): TrackedCheckout {
    const host = {
      platform: this.platform,
      thread: this.thread,
      isPaused: () => this.paused,
      laterStages: () => this.stagesFor(this.catalog.repository(record.repoId)),
      onApplied: (change: AppliedChange) => {
        if (change.kind === 'save' && change.files.length > 0) {
          checkout.persistMs = change.durationMs;
        }
        this.tidying.trigger(TIDY_AFTER_MS);
        this.onApplied(change);
      },
      onStateChanged: () => {
        if (checkout.synchronizer.failure) this.dropRemovedWorktrees();
        this.tidying.trigger(TIDY_AFTER_MS);
        this.announce(record.repoId);
      },
    };
    const checkout: TrackedCheckout = new TrackedCheckout(host, record);
    this.checkouts.set(record.root, checkout);
    return checkout;
  }

  private stagesFor(repository: Repository | undefined): LaterStage[] {
    return this.laterStages.filter(({ option }) => repository?.[option]);
  }

  private onBeat(isDue: boolean): void {
    if (isDue) this.dropRemovedWorktrees();
    for (const { follower } of this.all()) {
      if (isDue) follower?.check('files');
      else if (follower?.pollingNotice) void follower.flush();
    }
  }

  private whileDropping(work: () => Promise<void>): void {
    // The next start drops what is left over.
    this.drops.take(work).catch((error) => {
      this.platform.log.error('A graph could not be dropped', error);
    });
  }

  private inBackground(method: 'warm' | 'tidy'): void {
    // The thread logs its own failure, and nothing depends on either of these.
    this.thread.call(method, {}).catch(() => undefined);
  }
}
