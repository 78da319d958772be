import { dirname, isAbsolute } from 'node:path';
import { within } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import type { Unsubscribe } from '../../platform/listeners';
import { Listeners } from '../../platform/listeners';
import type { Caller } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type { Checkout, CheckoutChoice, CheckoutRef } from '../checkout';
import { canonical, ROOT, absolutePath } from '../../platform/paths';
import { requireFolder } from '../files/root-folder';
import type { AppliedChange, LaterStage } from '../indexing/changes';
import { countsOf, detailsOf } from '../store/summaries';
import { ActivityLog } from './activity';
import { AutoIndexer } from './auto-indexer';
import type { Repository } from './catalog';
import { worktreeFor, worktreeHolding } from './choosing';
import { enrol, projectRootOf, type Enrolment } from './enrolling';
import { OpenCheckouts } from './open-checkouts';
import type {
  Activity,
  FileExplanation,
  IndexStarted,
  RepositoryReport,
  SlowFile,
  WatchedPath,
} from './reports';
import type { TrackedCheckout } from './tracked-checkout';
import { Tracker, type CommitsSeen } from './tracker';

interface IndexRequest extends Enrolment {
  path: string;
  incremental: boolean;
  clear_existing: boolean;
  wait: boolean;
}

/** Status includes a save that was just made, but does not hang on a slow one. */
const STATUS_WAIT_MS = 500;

/** The indexed repositories, as operations and other features use them. */
export class CodeIndex {
  readonly checkouts: OpenCheckouts;
  readonly unasked: AutoIndexer;
  /** Offers one repository's notes to another that is new, and says whether there were any. */
  offerNotes: (fromId: string, toId: string) => boolean = () => false;

  private readonly tracker: Tracker;
  private readonly activity: ActivityLog;
  private readonly listeners: Listeners<[AppliedChange]>;
  private readonly forgetters: ((repoId: string) => Promise<void>)[] = [];

  constructor(private readonly platform: Platform) {
    this.listeners = new Listeners('changes to the graph', platform.log);
    this.activity = new ActivityLog(platform);
    this.tracker = new Tracker(platform, (change) => this.listeners.emit(change));
    this.checkouts = new OpenCheckouts(platform, this.tracker);
    const usual = { incremental: true, clear_existing: false, watch: true, confirm: false };
    this.unasked = new AutoIndexer(platform, this.tracker, (path) =>
      this.add({ ...usual, path, wait: false }, { transport: 'internal' }),
    );
    this.onApplied((change) => this.activity.record(change));
  }

  /** Call once the other features have added their stages and listeners. */
  start(commitsSeen: CommitsSeen): void {
    this.tracker.start(commitsSeen);
  }

  /** Tells `listener` of each change to a graph, in order, before any query sees it as done. */
  onApplied(listener: (change: AppliedChange) => void): Unsubscribe {
    return this.listeners.add(listener);
  }

  onWorktreeRemoved(listener: (worktree: CheckoutRef) => void): Unsubscribe {
    return this.tracker.removals.add(listener);
  }

  /** A removal that forgets a repository answers only once `forget` is done. */
  onForget(forget: (repoId: string) => Promise<void>): void {
    this.forgetters.push(forget);
  }

  isTracked(root: string): boolean {
    return this.tracker.catalog.checkouts().some((checkout) => checkout.root === root);
  }

  /** Adds a stage to each index job, after those of the graph. */
  addStage(stage: LaterStage): void {
    this.tracker.laterStages.push(stage);
  }

  /** Whether a repository is indexed, and with this option of index_directory. */
  hasOption(repoId: string, option: LaterStage['option']): boolean {
    return this.tracker.catalog.repository(repoId)?.[option] ?? false;
  }

  /** The checkouts that have a graph, and no run that is changing it. */
  idleCheckouts(): Promise<Checkout[]> {
    const all = this.tracker.all().map(({ synchronizer }) => synchronizer);
    const settled = all.filter(({ row, run }) => row && !run);
    return Promise.all(settled.map((synchronizer) => synchronizer.checkout()));
  }

  async add(request: IndexRequest, caller: Caller): Promise<IndexStarted> {
    const { tracker } = this;
    const root = await projectRootOf(tracker, requireFolder(absolutePath(request.path, caller)));
    const known = tracker.catalog.repositories().map(({ id }) => id);
    const { checkout, related } = await enrol(tracker, root, request);
    const { repoId, synchronizer } = checkout;
    const recorded = tracker.refreshIdentity(repoId);
    if (!known.includes(repoId)) {
      this.platform.events.emit('repository_changed', { repo_id: repoId, change: 'added' });
    }

    tracker.warm();
    const earlier = synchronizer.run;
    const run = synchronizer.startRun(
      request.incremental ? 'failed' : 'all',
      request.clear_existing,
    );
    tracker.at(root)?.applyWatchState();
    // A main checkout that came in with its worktree goes second, to share the parses.
    void run.ended.then((stopped) => stopped ?? tracker.startUnindexed(repoId));

    const offered = related.filter((id) => this.offerNotes(id, repoId));
    const notes_offered_from = offered.length > 0 ? offered : undefined;
    const started = { repo_id: repoId, job_id: run.job.info.job_id, root, notes_offered_from };
    if (!request.wait) return started;
    await recorded;
    const stopped = await run.ended;
    if (stopped) throw stopped;
    // A run that was already under way may have scanned before this caller's last save.
    if (run === earlier) await synchronizer.update([ROOT]);
    const { files, symbols, skipped_total } = countsOf(this.platform.indexDb, synchronizer.row?.id);
    return { ...started, files, symbols, skipped_total };
  }

  async remove(id: string, forget: boolean, caller: Caller): Promise<{ repo_id: string }> {
    const repo_id = worktreeFor(this.tracker, id, caller).repository.id;
    this.tracker.catalog.removeRepository(repo_id, forget);
    if (forget) this.tracker.identities.forget(repo_id);
    await Promise.all(this.tracker.of(repo_id).map((checkout) => this.tracker.drop(checkout)));
    this.activity.forget(repo_id);
    this.platform.events.emit('repository_changed', { repo_id, change: 'removed', forget });
    if (forget) await Promise.all(this.forgetters.map((each) => each(repo_id)));
    return { repo_id };
  }

  async reports(): Promise<RepositoryReport[]> {
    this.tracker.dropRemovedWorktrees();
    const idle = this.tracker.all().filter(({ synchronizer }) => !synchronizer.run);
    const caughtUp = Promise.all(idle.map((checkout) => checkout.caughtUpWithHead()));
    await within(this.platform.clock, STATUS_WAIT_MS, caughtUp);
    const repositories = this.tracker.catalog.repositories();
    return (await Promise.all(repositories.map((each) => this.reportOn(each)))).flat();
  }

  async watch(path: string, caller: Caller): Promise<WatchedPath> {
    const folder = requireFolder(absolutePath(path, caller));
    const root = await projectRootOf(this.tracker, folder);
    const worktree = worktreeHolding(this.tracker, root);
    if (worktree?.root !== root) {
      const fix = {
        agent: 'Index it first with index_directory, which also watches it.',
        window: 'Add its folder on Home.',
      };
      throw new CairnError('not_indexed', `${folder} is not indexed.`, fix);
    }
    const checkout = await this.checkouts.adopt(worktree);
    // Asking again is how a user tries for real watches after raising the system's limit.
    if (checkout.watchState === 'polling') checkout.stopFollowing();
    checkout.synchronizer.cancelled = false;
    this.setWatch(checkout, true);
    return watchedPathOf(checkout);
  }

  unwatch(path: string, caller: Caller): { path: string; was_watched: boolean } {
    const absolute = canonical(absolutePath(path, caller));
    const checkout = this.tracker.at(worktreeHolding(this.tracker, absolute)?.root ?? absolute);
    if (!checkout?.watch) return { path: checkout?.root ?? absolute, was_watched: false };
    this.setWatch(checkout, false);
    return { path: checkout.root, was_watched: true };
  }

  watchedPaths(): WatchedPath[] {
    this.tracker.dropRemovedWorktrees();
    return this.tracker
      .all()
      .filter(({ watch }) => watch)
      .map(watchedPathOf);
  }

  get paused(): boolean {
    return this.tracker.paused;
  }

  setPaused(paused: boolean): { paused: boolean } {
    this.tracker.paused = paused;
    for (const checkout of this.tracker.all()) checkout.applyWatchState();
    for (const { id } of this.tracker.catalog.repositories()) this.tracker.announce(id);
    return { paused };
  }

  async explain(path: string, choice: CheckoutChoice, caller: Caller): Promise<FileExplanation> {
    const absolute = absolutePath(path, { ...caller, transport: 'internal' });
    const holder = isAbsolute(path) ? worktreeHolding(this.tracker, dirname(absolute)) : undefined;
    const repo_id = choice.repo_id ?? holder?.root;
    return this.checkouts.explain(await this.checkouts.open({ ...choice, repo_id }, caller), path);
  }

  recentActivity(id: string | undefined, caller: Caller): Activity[] {
    return this.activity.recent(id && worktreeFor(this.tracker, id, caller).repository.id);
  }

  /** Erases what the index still holds of text that has left the files. */
  scrub(): Promise<void> {
    return this.tracker.thread.call('scrub', {});
  }

  slowFiles(): SlowFile[] {
    return this.activity.slowFiles();
  }

  close(): Promise<void> {
    return this.tracker.close();
  }

  private setWatch(checkout: TrackedCheckout, watch: boolean): void {
    const { root, repoId } = checkout;
    this.tracker.save({ root, repoId, watch }).applyWatchState();
    this.tracker.announce(repoId);
  }

  /** Gives none for a repository that is removed meanwhile. */
  private async reportOn({ id, root, embed, history }: Repository): Promise<RepositoryReport[]> {
    const checkouts = await Promise.all(this.tracker.of(id).map((checkout) => checkout.report()));
    const main = checkouts.find((checkout) => checkout.root === root);
    if (!main) return [];
    const rowId = this.tracker.at(root)?.synchronizer.row?.id;
    return [
      {
        repo_id: id,
        ...main,
        is_git: gitLocationAt(root) !== undefined,
        ...countsOf(this.platform.indexDb, rowId),
        ...detailsOf(this.platform.indexDb, rowId),
        embedding_coverage: this.coverageOf('embed', rowId),
        embed,
        history,
        worktrees: checkouts.filter((checkout) => checkout !== main),
      },
    ];
  }

  private coverageOf(option: LaterStage['option'], checkoutId: number | undefined): number {
    const stage = this.tracker.laterStages.find((each) => each.option === option);
    return checkoutId === undefined ? 0 : (stage?.coverage?.(checkoutId) ?? 0);
  }
}

function watchedPathOf(checkout: TrackedCheckout): WatchedPath {
  return {
    path: checkout.root,
    repo_id: checkout.repoId,
    watch: checkout.watchState,
    persist_ms: checkout.persistMs,
    notice: checkout.follower?.pollingNotice,
  };
}
