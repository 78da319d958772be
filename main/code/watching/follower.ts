import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf, systemCodeOf } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { isSameHead, readHead } from '../../platform/git/refs';
import type { Platform } from '../../platform/platform';
import { SerialQueue } from '../../platform/serial-queue';
import { IgnoreRules } from '../files/ignore-rules';
import { ROOT } from '../../platform/paths';
import type { RuleSources } from '../files/rule-sources';
import type { Synchronizer } from '../indexing/synchronizer';
import { Debounce } from '../../platform/debounce';
import { FolderWatcher } from './folder-watcher';
import { watchGit } from './git-watcher';

const LONGEST_SAVE_WINDOW_MS = 50;
const GIT_QUIET_MS = 100;
const GIT_LONGEST_MS = 1000;
/** Past this, scanning everything is as quick, and the system may have dropped events. */
const MAX_DIRTY_PATHS = 1000;

interface Watchers {
  sources: RuleSources;
  folders: FolderWatcher;
  git: { close(): Promise<void> } | undefined;
}

/** Follows one checkout as it changes, from its creation until it is closed. */
export class Follower {
  /** Set when the system gives no events, and says why. */
  pollingNotice: string | undefined;

  private readonly dirty = new Set([ROOT]);
  private readonly saveWindow: Debounce;
  private readonly gitWindow: Debounce;
  private watchers: Watchers | undefined;
  private isOutdated = false;
  private readonly flushes = new SerialQueue();
  private readonly checks = new SerialQueue();
  private changesHeard = 0;
  private closed = false;

  constructor(
    private readonly platform: Platform,
    private readonly synchronizer: Synchronizer,
    private readonly onStateChanged: () => void,
  ) {
    this.saveWindow = new Debounce(platform.clock, () => void this.flush());
    this.gitWindow = new Debounce(platform.clock, () => this.check('git'));
    void this.flush();
  }

  /** Resolves once each save that came before this call is in the graph, or in a run. */
  async caughtUp(): Promise<void> {
    // Two turns hold one whole poll, which delivers the events that the system already has.
    await nextTurn();
    await nextTurn();
    await this.flush();
  }

  /** Applies what is pending. A failure is kept by the synchronizer, and tried again next time. */
  flush(): Promise<void> {
    return this.flushes.share(() => this.applyPending().catch(() => this.stopWatchers()));
  }

  /** Has the next flush compare every file, and watch afresh. */
  startOver(): void {
    this.isOutdated = true;
    this.markDirty(ROOT);
  }

  markDirty(path: string): void {
    this.changesHeard++;
    this.dirty.add(this.dirty.size < MAX_DIRTY_PATHS ? path : ROOT);
    if (this.closed) return;
    this.saveWindow.trigger(this.platform.settings.current.save_window_ms, LONGEST_SAVE_WINDOW_MS);
  }

  /** Events are hints, so this looks for what they missed: in git alone, or in every file too. */
  check(depth: 'git' | 'files'): void {
    void this.checks.take(() => this.lookForDrift(depth).catch(() => this.startOver()));
  }

  async close(): Promise<void> {
    this.closed = true;
    this.saveWindow.cancel();
    this.gitWindow.cancel();
    await Promise.all([this.stopWatchers(), this.flushes.ended(), this.checks.ended()]);
  }

  private async applyPending(): Promise<void> {
    // What comes during a run is held back until it has ended.
    if (this.closed || this.synchronizer.run) return;
    this.saveWindow.cancel();
    if (this.synchronizer.failure) this.dirty.add(ROOT);
    const scopes = [...this.dirty, ...(this.watchers?.folders.unwatched() ?? [ROOT])];
    this.dirty.clear();
    if (scopes.includes(ROOT)) await this.renewRules();
    if (scopes.length > 0 && !this.closed) await this.synchronizer.update(scopes);
    // Watching begins last, so that chokidar's scan delays no answer.
    if (!this.watchers) this.startWatchers(await this.synchronizer.sources());
  }

  /** Whatever calls for comparing every file may have changed the rules unheard, too. */
  private async renewRules(): Promise<void> {
    const { isOutdated } = this;
    this.isOutdated = false;
    const sources = await this.synchronizer.rereadSources();
    if (isOutdated || !isDeepStrictEqual(sources, this.watchers?.sources))
      await this.stopWatchers();
  }

  private async lookForDrift(depth: 'git' | 'files'): Promise<void> {
    const { synchronizer, watchers, changesHeard } = this;
    if (this.closed || synchronizer.run) return;
    const sources = await synchronizer.rereadSources();
    if (!watchers || synchronizer.failure) return this.flush();
    if (!isDeepStrictEqual(sources, watchers.sources)) return this.startOver();

    const head = await readHead(gitLocationAt(synchronizer.root));
    if (!isSameHead(head, synchronizer.row)) return this.markDirty(ROOT);
    if (depth === 'git' || !(await synchronizer.hasDrifted())) return;
    // A change that came without any event means that the watcher is deaf.
    if (this.changesHeard === changesHeard) this.startOver();
    else this.markDirty(ROOT);
  }

  private startWatchers(sources: RuleSources): void {
    if (this.closed || this.pollingNotice || this.synchronizer.run) return;
    const { root } = this.synchronizer;
    const folders = new FolderWatcher(new IgnoreRules(root, sources), this.platform.clock, {
      onChange: (path) => this.markDirty(path),
      onOutdated: () => this.startOver(),
      onError: (error) => this.onWatchError(error),
    });
    const location = gitLocationAt(root);
    const onActivity = (): void => this.gitWindow.trigger(GIT_QUIET_MS, GIT_LONGEST_MS);
    this.watchers = { sources, folders, git: location && watchGit(location, onActivity) };
  }

  private async stopWatchers(): Promise<void> {
    const { watchers } = this;
    this.watchers = undefined;
    await Promise.allSettled([watchers?.folders.close(), watchers?.git?.close()]);
  }

  private onWatchError(error: unknown): void {
    const { root } = this.synchronizer;
    this.platform.log.warn('A watcher failed', { root, cause: messageOf(error) });
    this.markDirty(ROOT);
    const code = systemCodeOf(error);
    if (code !== 'ENOSPC' && code !== 'EMFILE') return;

    // Watching a part would only take the last watches from other programs.
    void this.stopWatchers();
    const limit = code === 'ENOSPC' ? 'fs.inotify.max_user_watches' : 'the limit on open files';
    this.pollingNotice =
      `The system has no more file watches (${code}), so this folder is scanned before each ` +
      `query and every few seconds. Raise ${limit} or ignore more, then watch the folder again.`;
    this.onStateChanged();
  }
}
