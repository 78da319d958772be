import { currentGraph, type Checkout, type CodeIndex } from '../code';
import { systemClock, within } from '../platform/clock';
import type { Unsubscribe } from '../platform/listeners';
import { Listeners } from '../platform/listeners';
import type { Platform } from '../platform/platform';
import { clipped } from '../platform/wording';
import { Claims } from './claims';
import { coverageOf } from './coverage';
import { DeadEnds } from './dead-ends';
import { ExplainedDeadEnds } from './explained-dead-ends';
import { Forgetting, type Forgotten } from './forgetting';
import type { Coverage, Episode, EpisodeHeader, ExplainedDeadEnd } from './model';
import { Readers } from './diffing/readers';
import { HISTORY_STAGE } from './recording/past-reading';
import { Recorder } from './recording/recorder';
import type { RecorderDeps } from './recording/recorder-deps';
import type { EraseCopies, Erasure } from './store/erasing';
import { creditEpisode, creditFile } from './store/crediting';
import { headerOf, Records, type ChangeFilter, type EpisodeRow } from './store/records';
import { claimFolder, moveCheckout } from './store/moving';
import { Retention } from './store/retention';
import { Writer } from './store/writer';
import type { TurnRef, Write } from './store/writes';
import { seenFrom, storyOf } from './replay/story';
import { idsIn } from './replay/timeline';
import { DeadEndWarnings } from './warnings';

const SYMBOLS_IN_EVENT = 100;
const PROMPT_LENGTH = 500;
/** How long closing waits for saves that are not recorded yet. The next start finds the rest. */
const DRAIN_MS = 2000;
/** How long an answer about something else waits for history. */
const BRIEF_WAIT_MS = 3000;

/** What happened to each symbol: commits, saves and checkouts. Worktrees share it. */
export class History {
  readonly records: Records;
  readonly warnings: DeadEndWarnings;
  readonly deadEnds: DeadEnds;
  readonly claims: Claims;

  private readonly deps: Omit<RecorderDeps, 'writer'>;
  private readonly recorders = new Map<string, { checkout: Checkout; recorder: Recorder }>();
  private readonly listeners: Listeners<[Episode]>;
  private readonly retention: Retention;
  private readonly explained: ExplainedDeadEnds;
  readonly forgetting: Forgetting;
  private closed = false;

  constructor(
    private readonly platform: Platform,
    private readonly index: CodeIndex,
    eraseCopies: EraseCopies,
    /** Sessions keep their prompts, so that there is one copy to erase. */
    private readonly promptOf: (turn: TurnRef) => string | undefined,
  ) {
    this.listeners = new Listeners('episodes', platform.log);
    this.records = new Records(platform.userDb);
    this.warnings = new DeadEndWarnings(platform, this.records);
    this.deadEnds = new DeadEnds(platform, this.records, this.warnings);
    this.claims = new Claims({
      platform,
      checkouts: index.checkouts,
      records: this.records,
      warnings: this.warnings,
      lastWriteIn: (checkout) => this.recorderOf(checkout)?.lastWrite(),
    });
    this.retention = new Retention(platform, (root) => index.isTracked(root));
    this.explained = new ExplainedDeadEnds(this.records);
    this.deps = {
      platform,
      checkouts: index.checkouts,
      readers: new Readers(platform, index.checkouts),
      records: this.records,
      startedAt: systemClock.now(),
      announce: (id) => this.announce(id),
      onWrites: (writes) => this.claims.recorded(writes),
    };
    this.forgetting = new Forgetting(this.deps, eraseCopies);
    new Writer(platform.userDb).dropUnfinished();
    this.onEpisode((episode) => this.warnings.check(episode));
    this.onEpisode((episode) => this.explained.invalidate(episode.repo_id, episode));

    platform.events.on('history_changed', ({ repo_id }) => this.explained.invalidate(repo_id));
    platform.events.on('settings_changed', () => this.retention.reset());
    platform.events.on('repository_changed', ({ repo_id, change }) => {
      if (change === 'removed') this.onRemoved(repo_id);
    });
    platform.events.on('repository_moved', ({ repo_id, from, to }) => {
      this.onRemoved(repo_id);
      moveCheckout(platform.userDb, repo_id, from, to);
    });
    index.onWorktreeRemoved(({ root }) => void this.release(root));
    index.onForget((repoId) => this.forgetting.forgetRepository(repoId));
    index.onApplied((change) => this.recorderOf(change.checkout)?.observe(change));
    index.addStage({
      name: HISTORY_STAGE,
      option: 'history',
      run: async (checkout, control) => {
        const recorder = this.recorderOf(checkout);
        await recorder?.past.runStage(control, recorder.queueEnded());
        control.signal.throwIfAborted();
      },
    });
  }

  /** Resolves when every save and commit so far is recorded. Older commits may still be unread. */
  async caughtUp(checkout: Pick<Checkout, 'root'>): Promise<void> {
    const opened = await this.index.checkouts.open(
      { repo_id: checkout.root },
      { transport: 'internal' },
    );
    await this.recorderOf(opened)?.caughtUp();
  }

  /** Whether `caughtUp` has changes to record, and is not only making sure that there are none. */
  hasPending(checkout: Checkout): boolean {
    return this.recorderOf(checkout)?.hasPending() ?? false;
  }

  /**
   * As `caughtUp`, and also waits for the latest `commits`, for up to half of a query's time. It
   * says what is still missing.
   */
  async caughtUpWithPast(checkout: Checkout, commits?: number): Promise<Coverage> {
    const { clock, settings } = this.platform;
    const recorder = this.recorderOf(checkout);
    const readAll = async (): Promise<void> => {
      await recorder?.caughtUp();
      recorder?.past.require(commits);
      await recorder?.past.current?.ended;
    };
    await within(clock, settings.current.query_timeout_ms / 2, readAll());
    this.retention.enforce(checkout.repoId);
    return coverageOf(this.records, checkout, recorder);
  }

  /** For an answer of which history is a small part. It does not wait for a long past. */
  async caughtUpBriefly(checkout: Checkout): Promise<void> {
    const recorder = this.recorderOf(checkout);
    const readFew = async (): Promise<void> => {
      await recorder?.caughtUp();
      recorder?.past.require();
      await recorder?.past.current?.endedOrLong;
    };
    if (!checkout.complete || recorder?.isBehind) return;
    await within(this.platform.clock, BRIEF_WAIT_MS, readFew());
  }

  /** Tells `listener` of each save, checkout and new commit, but not of past commits. */
  onEpisode(listener: (episode: Episode) => void): Unsubscribe {
    return this.listeners.add(listener);
  }

  /** Episodes in the order in which they happened, each with those of its changes that fit. */
  changesOf(filter: ChangeFilter): Episode[] {
    return this.records.episodes(filter);
  }

  /** The source of a change's `version` or `previous_version`. */
  sourceOf(version: number | null): string | undefined {
    return this.records.source(version);
  }

  /** The id of the episode that was recorded last, or 0. */
  cursor(repoId: string): number {
    return this.records.latestId(repoId);
  }

  /** Where a symbol is now, through renames and moves. Undefined if history saw it removed. */
  currentIdOf(checkout: Checkout, symbolId: string): string | undefined {
    const { repoId, root } = checkout;
    const story = seenFrom(storyOf(this.records, repoId, symbolId), root);
    // The latest episode may be another branch's, so the graph has the last word.
    const graph = currentGraph(this.platform.indexDb, checkout);
    const lineage = this.records.lineageOf(repoId, symbolId);
    const ids = [...new Set([symbolId, ...idsIn(story)].reverse())];
    return ids.find((id) => graph.withId(id) && this.records.lineageOf(repoId, id) === lineage);
  }

  /**
   * Names the author of saves that have none: these episodes, or the latest save of a file. Await
   * `caughtUp` first. A dead end that one of them reached again becomes a notice for that agent.
   */
  attribute(saves: readonly number[] | { root: string; path: string }, agentId: string): void {
    const { userDb } = this.platform;
    if ('path' in saves) {
      const save = this.latestSaveOf(saves);
      if (save && creditFile(userDb, save, saves.path, agentId)) {
        this.warnings.tell(save.id, agentId, saves.path);
      }
      return;
    }
    for (const id of saves) {
      if (creditEpisode(userDb, id, agentId)) this.warnings.tell(id, agentId);
    }
  }

  /** Each write of a whole file that a session made, or one of its turns, in order. */
  savesOfSession(sessionId: string, turn?: number): Write[] {
    return this.records.writes.ofSession(sessionId, turn);
  }

  /** Adds to each episode the prompt of the turn that it names. */
  withPrompts<Told extends Pick<EpisodeHeader, 'session_id' | 'turn' | 'prompt'>>(
    all: Told[],
  ): Told[] {
    const known = new Map<string, string | undefined>();
    return all.map((episode) => {
      const { session_id: sessionId, turn } = episode;
      if (!sessionId || !turn) return episode;
      const key = `${turn} ${sessionId}`;
      if (!known.has(key)) known.set(key, this.promptOf({ sessionId, turn }));
      return { ...episode, prompt: clipped(known.get(key) ?? '', PROMPT_LENGTH) || undefined };
    });
  }

  /** The same array for as long as nothing in it has changed. */
  explainedDeadEnds(repoId: string): readonly ExplainedDeadEnd[] {
    return this.explained.of(repoId);
  }

  async forget(erasure: Erasure): Promise<Forgotten> {
    const erased = await this.forgetting.forget(erasure);
    await this.index.scrub();
    this.platform.events.emit('history_changed', { repo_id: erasure.repoId });
    return erased;
  }

  async close(): Promise<void> {
    this.closed = true;
    const recorders = [...this.recorders.values()].map(({ recorder }) => recorder);
    await within(systemClock, DRAIN_MS, Promise.all(recorders.map((each) => each.queueEnded())));
    await this.forgetting.close();
    await Promise.all([...recorders.map((each) => each.close()), this.deps.readers.close()]);
  }

  /** Undefined where history is turned off. */
  private recorderOf(checkout: Checkout): Recorder | undefined {
    if (this.closed || !this.index.hasOption(checkout.repoId, 'history')) return undefined;
    const known = this.recorders.get(checkout.root);
    if (known?.checkout.id === checkout.id) return known.recorder;
    void known?.recorder.close();
    claimFolder(this.platform.userDb, checkout.repoId, checkout.root);
    const recorder = new Recorder(this.deps, checkout, this.forgetting.deletionOf(checkout.repoId));
    this.recorders.set(checkout.root, { checkout, recorder });
    return recorder;
  }

  /** Its last saves are recorded first. */
  private async release(root: string): Promise<void> {
    const known = this.recorders.get(root);
    await known?.recorder.queueEnded();
    await known?.recorder.close();
    if (this.recorders.get(root) === known) this.recorders.delete(root);
  }

  private onRemoved(repoId: string): void {
    const removed = [...this.recorders.values()].filter(
      ({ checkout }) => checkout.repoId === repoId,
    );
    for (const { checkout, recorder } of removed) {
      this.recorders.delete(checkout.root);
      void recorder.close();
    }
    this.explained.invalidate(repoId);
  }

  private latestSaveOf({ root, path }: { root: string; path: string }): EpisodeRow | undefined {
    const repoId = this.recorders.get(root)?.checkout.repoId;
    const saves = repoId ? this.records.savesOf(repoId, path) : [];
    return saves.findLast((save) => save.root === root);
  }

  private announce(episodeId: number): void {
    const row = this.records.episode(episodeId);
    if (!row) return;
    const { repo_id, root, kind } = row;
    const [whole] = this.changesOf({ repoId: repo_id, episodeId });
    const episode = whole ?? { ...headerOf(row), changes: [], enclosing: [] };
    this.listeners.emit(episode);
    this.retention.enforce(repo_id, episodeId);
    const symbol_ids = episode.changes.slice(0, SYMBOLS_IN_EVENT).map(({ symbol_id }) => symbol_id);
    this.platform.events.emit('episode_recorded', {
      repo_id,
      root,
      episode_id: episodeId,
      kind,
      symbol_ids,
    });
  }
}
