import { MINUTE_MS } from '../../platform/clock';
import { gitLocationAt } from '../../platform/git/location';
import { isSameHead } from '../../platform/git/refs';
import { Listeners } from '../../platform/listeners';
import type { Platform } from '../../platform/platform';
import { SerialQueue } from '../../platform/serial-queue';
import type { CheckoutRef } from '../checkout';
import { isRootPresent } from '../files/root-folder';
import type { AppliedChange, LaterStage } from '../indexing/changes';
import { IndexerThread } from '../indexing/indexer-thread';
import { allCheckouts } from '../store/checkout-rows';
import { Debounce } from '../../platform/debounce';
import { scheduleReconciling } from '../watching/reconcile-schedule';
import { Catalog, formerRoot, type CheckoutRecord, type Repository } from './catalog';
import { Identities } from './identity/identities';
import { TrackedCheckout } from './tracked-checkout';

/** Saves come in spells, and what is in memory makes the next one quick. */
const TIDY_AFTER_MS = 30_000;

/** Some commits that a repository is known to have had in a folder, the latest last. */
export type CommitsSeen = (repoId: string, root: string) => string[];

/** Owns every checkout that is indexed, and the thread that indexes them. */
export class Tracker {
  readonly catalog: Catalog;
  readonly identities: Identities;
  readonly thread: IndexerThread;
  readonly laterStages: LaterStage[] = [];
  /** Hear of each worktree that has left the disk, so that they can let go of it. */
  readonly removals: Listeners<[CheckoutRef]>;
  paused = false;

  private readonly checkouts = new Map<string, TrackedCheckout>();
  private readonly tidying: Debounce;
  private readonly stops: (() => void)[];
  private readonly drops = new SerialQueue();
  private warmedAt = -Infinity;

  constructor(
    private readonly platform: Platform,
    private readonly onApplied: (change: AppliedChange) => void,
  ) {
    this.removals = new Listeners('removed worktrees', platform.log);
    this.catalog = new Catalog(platform.userDb);
    this.identities = new Identities(platform);
    this.thread = new IndexerThread(platform.home.indexDatabase, platform.log);
    this.tidying = new Debounce(platform.clock, () => this.inBackground('tidy'));
    this.stops = [
      scheduleReconciling(platform, (isDue) => this.onBeat(isDue)),
      platform.events.on('settings_changed', ({ keys }) => {
        if (!keys.some((key) => /^(ignore|max_file_bytes|file_languages)$/.test(key))) return;
        for (const { follower } of this.all()) follower?.startOver();
      }),
    ];
  }

  /** Takes up where the last engine left off. */
  start(commitsSeen: CommitsSeen): void {
    for (const { id, root } of this.catalog.everKnown()) {
      if (!this.identities.all().has(id)) this.identities.assume(id, root, commitsSeen(id, root));
      void this.identities.refresh({ id, root });
    }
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

  /** As `at`, unless the folder now holds another project. */
  holding(root: string): TrackedCheckout | undefined {
    const checkout = this.at(root);
    return checkout?.isReplaced ? undefined : checkout;
  }

  of(repoId: string): TrackedCheckout[] {
    return this.all().filter((checkout) => checkout.repoId === repoId);
  }

  /** Waits for the graphs that are being dropped, as one of them may be at the same root. */
  async dropsEnded(): Promise<void> {
    await this.drops.ended();
  }

  /** Starts a parser, so that it is ready when a scan or a save is. */
  warm(): void {
    const now = this.platform.clock.now();
    if (Math.abs(now - this.warmedAt) < MINUTE_MS) return;
    this.warmedAt = now;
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

  /** Gives a repository another main folder. All that features keep by the old one follows it. */
  move({ id, root: from }: Repository, to: string, watch: boolean): void {
    for (const checkout of this.of(id)) void this.drop(checkout);
    this.platform.userDb.transaction(() => {
      this.catalog.moveRepository(id, to);
      if (this.catalog.repository(id)) this.save({ root: to, repoId: id, watch });
      this.platform.events.emit('repository_moved', { repo_id: id, from, to });
    })();
    this.announce(id);
  }

  /** Takes a folder from all repositories but one, which keep all else. Says whether any had it. */
  vacate(root: string, exceptId: string | undefined): boolean {
    const others = this.catalog
      .everKnown()
      .filter((each) => each.root === root && each.id !== exceptId);
    for (const repository of others) this.move(repository, formerRoot(repository), false);
    const worktree = this.at(root);
    const isInTheWay = worktree !== undefined && worktree.repoId !== exceptId;
    if (isInTheWay) void this.drop(worktree);
    return others.length > 0 || isInTheWay;
  }

  /** A worktree is cheap to index again, so one that has gone is not waited for. */
  dropRemovedWorktrees(): void {
    const mainRoots = new Set(this.catalog.repositories().map(({ root }) => root));
    for (const checkout of this.all()) {
      const { root, repoId } = checkout;
      if (mainRoots.has(root)) continue;
      if (isRootPresent(root) && gitLocationAt(root) && !checkout.isReplaced) continue;
      void this.drop(checkout).then(() => this.announce(repoId));
      this.removals.emit({ repoId, root });
    }
  }

  async refreshIdentity(repoId: string): Promise<void> {
    const repository = this.catalog.repository(repoId);
    if (repository) await this.identities.refresh(repository);
  }

  announce(repoId: string): void {
    this.platform.events.emit('repository_changed', { repo_id: repoId, change: 'updated' });
  }

  async close(): Promise<void> {
    for (const stop of this.stops) stop();
    await Promise.all([...this.all().map((checkout) => checkout.close()), this.drops.ended()]);
    await this.identities.close();
    this.tidying.cancel();
    await this.thread.close();
  }

  private track(record: CheckoutRecord): TrackedCheckout {
    const host = {
      platform: this.platform,
      thread: this.thread,
      isPaused: () => this.paused,
      isReplaced: () => this.identities.isReplaced(record.repoId, record.root),
      laterStages: () => this.stagesFor(this.catalog.repository(record.repoId)),
      onApplied: (change: AppliedChange) => {
        if (change.kind === 'save' && change.files.length > 0) {
          checkout.persistMs = change.durationMs;
        }
        this.tidying.trigger(TIDY_AFTER_MS);
        if (!isSameHead(change.head, change.previousHead)) void this.refreshIdentity(record.repoId);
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
    if (isDue) {
      this.dropRemovedWorktrees();
      for (const each of this.catalog.repositories()) void this.identities.refresh(each);
    }
    for (const checkout of this.all()) {
      checkout.noticePresence();
      const { follower } = checkout;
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
