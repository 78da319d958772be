import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  cancelled,
  checkoutAt,
  IgnoreRules,
  Ledger,
  type AppliedChange,
  type Checkout,
} from '../../code';
import { CairnError } from '../../platform/errors';
import { gitLocationAt, isLinkedWorktree } from '../../platform/git/location';
import { isSameHead } from '../../platform/git/refs';
import { statInPlace } from '../../platform/paths';
import { SerialQueue } from '../../platform/serial-queue';
import { isTeamMemory } from '../diffing/symbol-differ';
import { Baselines } from '../store/baselines';
import { Writer } from '../store/writer';
import { EpisodeSequencer } from './episode-sequencer';
import { HeadLog } from './head-log';
import { PastReading } from './past-reading';
import { BRIEF_WORK_FILES, type RecorderDeps } from './recorder-deps';
import { gitRunningSince } from './running-git';
import { filesSeenIn, gone, readFiles, withoutPassingGaps, type SeenFile } from './seen-files';

interface PendingChange {
  files: SeenFile[];
  time: number;
  /** When a git command that was running as they were seen began. */
  gitSince: Promise<number>;
  /** The index compared every file, so this may not be all that differs from history. */
  isRun: boolean;
  /** Set when HEAD had moved here, and every file is at least as new. */
  commit?: string | null;
}

const SLOW_TURN_MS = 3000;

/** Keeps the history of one checkout in step with its index, one change at a time. */
export class Recorder {
  readonly baselines: Baselines;
  readonly past: PastReading;

  private readonly deps: RecorderDeps;
  private readonly log: HeadLog;
  private readonly sequencer: EpisodeSequencer;
  private readonly waiting = new Set<PendingChange>();
  private readonly closing = new AbortController();
  private readonly queue = new SerialQueue();
  private turnBegan: number | undefined;
  private hasLooked = false;
  /** False until history has been compared with the index, and again after a failure. */
  private isInStep = false;

  constructor(
    shared: Omit<RecorderDeps, 'writer'>,
    private readonly checkout: Checkout,
    /** It records nothing until this has ended. */
    after?: Promise<unknown>,
  ) {
    void this.queue.take(() => after);
    const { platform } = shared;
    const { repoId, root } = checkout;
    const { signal } = this.closing;
    const deps = (this.deps = { ...shared, writer: new Writer(platform.userDb, signal) });
    this.baselines = new Baselines(platform.userDb, repoId, root);
    const progress = this.baselines.progress();
    const commit = progress ? progress.commit_id : checkoutAt(platform.indexDb, root)?.commit;
    this.log = new HeadLog(root, commit ?? null, progress?.reflog_offset);
    this.sequencer = new EpisodeSequencer(deps, checkout, this.baselines, this.log, signal);
    this.past = new PastReading(deps, repoId, this.baselines, async (count, control) => {
      const head = this.baselines.progress()?.commit_id;
      if (!head) return;
      await this.sequencer.commits.readPast(
        { commit: head, branch: this.log.branch },
        count,
        control,
      );
    });
  }

  /** Whether it has much to do before it comes to a save that is made now. */
  get isBehind(): boolean {
    const isSlow = performance.now() - (this.turnBegan ?? Infinity) > SLOW_TURN_MS;
    return isSlow || [...this.waiting].some(({ files }) => files.length > BRIEF_WORK_FILES);
  }

  /** Whether saves or moves of HEAD are known to be waiting. A first look at the files is neither. */
  hasPending(): boolean {
    const progress = this.baselines.progress();
    if (!progress) return false;
    this.pollLog();
    // A move that is being recorded is no longer pending.
    const hasMoved = this.log.pending.length > 0 || this.log.latest !== progress.commit_id;
    return hasMoved || [...this.waiting].some(({ files }) => files.length > 0);
  }

  /** It only takes note, so that the save's answer does not wait. */
  observe(change: AppliedChange): void {
    const { kind, head, previousHead } = change;
    this.pollLog();
    this.look({
      files: filesSeenIn(change),
      isRun: kind === 'index',
      commit: kind === 'index' || !isSameHead(head, previousHead) ? head.commit : undefined,
    });
  }

  /** Resolves when the saves that the index has, and the commits made so far, are recorded. */
  async caughtUp(): Promise<void> {
    const { log, checkout } = this;
    await log.poll();
    const last = log.pending.at(-1);
    if (last || !log.isKept) await this.deps.checkouts.caughtUpWithHead(checkout);
    if (!this.isInStep && this.waiting.size === 0) this.look({ files: [], isRun: true });
    if (last) {
      const time = this.deps.platform.clock.now();
      await this.enqueue(async () => {
        if (!this.isInStep) return;
        await log.refresh();
        await this.sequencer.recordMoves(last, time);
      });
    }
    await this.queue.ended();
  }

  /** Resolves when the saves that are waiting have been recorded. */
  async queueEnded(): Promise<void> {
    await this.queue.ended();
  }

  /** The id of the latest write, once the saves that are waiting now have been recorded. */
  lastWrite(): Promise<number> {
    const { signal } = this.closing;
    return this.queue.take(() => (signal.aborted ? 0 : this.deps.records.writes.latestId()));
  }

  async close(): Promise<void> {
    this.closing.abort(cancelled());
    await Promise.all([this.past.close(), this.queue.ended()]);
  }

  /** A plain reflog is read before this returns, and a reftable soon after. */
  private pollLog(): void {
    this.log.poll().catch((error) => this.deps.platform.log.error('A reflog was not read', error));
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const { signal } = this.closing;
    const run = async (): Promise<void> => {
      if (signal.aborted) return;
      this.turnBegan = performance.now();
      try {
        await work();
      } catch (error) {
        this.isInStep = false;
        if (!signal.aborted) this.report(error);
      } finally {
        this.turnBegan = undefined;
      }
    };
    return this.deps.readers.during(() => this.queue.take(run));
  }

  /** Git fails when a worktree is removed under it, which is no fault of Cairn's. */
  private report(error: unknown): void {
    const { log } = this.deps.platform;
    const message = 'History could not be recorded';
    if (error instanceof CairnError && error.code === 'git_failed')
      log.warn(message, { root: this.checkout.root, cause: error.message });
    else log.error(message, error);
  }

  private look(what: Omit<PendingChange, 'time' | 'gitSince'>): void {
    const { isGit, root } = this.checkout;
    const gitSince = nextTurn().then(() => (isGit ? gitRunningSince(root) : Infinity));
    const change = { ...what, gitSince, time: this.deps.platform.clock.now() };
    this.waiting.add(change);
    void this.enqueue(() => this.record(change).finally(() => this.waiting.delete(change)));
  }

  private async record(change: PendingChange): Promise<void> {
    const { sequencer, log } = this;
    const { time, commit } = change;
    const isFirst = !this.hasLooked;
    if (!this.baselines.progress()) return this.begin(change);
    await log.poll();
    if (!this.isInStep || commit !== undefined || log.pending.length > 0) await log.refresh();

    if (isFirst) await sequencer.files.adoptCommitted([...this.indexed().keys()]);
    const isWhole = this.isInStep && !change.isRun;
    const files = await this.onlyEdits(isWhole ? change.files : await this.allUnrecorded(change));
    this.hasLooked = this.isInStep = true;
    const isNew = ({ content, writtenAt }: SeenFile) => content && writtenAt >= this.deps.startedAt;
    const hasNewMove = log.pending.some(({ endedAt }) => endedAt >= this.deps.startedAt);
    if (isFirst && !hasNewMove && !files.some(isNew)) return sequencer.recordAbsence(files, time);

    await sequencer.recordFiles(files, time, await change.gitSince);
    // HEAD may have come here twice, and saves from between the two may still be waiting.
    await sequencer.recordMoves(
      log.pending.find(({ to }) => to === commit),
      time,
    );
  }

  private async begin({ files }: PendingChange): Promise<void> {
    const { platform, writer } = this.deps;
    const row = checkoutAt(platform.indexDb, this.checkout.root);
    if (!row?.complete) return;
    const { log } = this;
    const { commit, offset } = log.start;
    const present = files.filter(({ content }) => content);
    await this.sequencer.files.begin([...this.indexed().keys()], present, commit);
    await log.refresh();
    if (commit && isLinkedWorktree(gitLocationAt(this.checkout.root))) {
      await this.recordHeadStart(commit);
    }
    writer.atOnce(() => this.baselines.setHead(commit, offset));
    this.hasLooked = this.isInStep = true;
  }

  /** A worktree is followed from the first call about it, which often comes after its first saves. */
  private async recordHeadStart(commit: string): Promise<void> {
    const { platform, startedAt } = this.deps;
    const paths = this.baselines.uncommitted();
    if (paths.length > BRIEF_WORK_FILES) return;
    const { max_file_bytes } = platform.settings.current;
    const files = await readFiles(this.checkout.root, paths, max_file_bytes, this.closing.signal);
    await this.sequencer.files.recordAgainst(
      commit,
      { kind: 'working_tree', time: platform.clock.now(), branch: this.log.branch },
      files.filter(({ writtenAt }) => writtenAt >= startedAt),
    );
  }

  /** Also what changed while history was not listening: before a kill, or with `history` off. */
  private async allUnrecorded(change: PendingChange): Promise<SeenFile[]> {
    const { platform } = this.deps;
    const { root } = this.checkout;
    const [indexed, recorded] = [this.indexed(), this.baselines.hashes()];
    const covered = new Set(
      [...this.waiting].flatMap(({ files }) => files.map(({ path }) => path)),
    );
    const differing = [...indexed.keys()].filter(
      (path) => !covered.has(path) && indexed.get(path) !== recorded.get(path),
    );
    const isComplete = checkoutAt(platform.indexDb, root)?.complete;
    const missing = [...recorded.keys()].filter(
      (path) => isComplete && !covered.has(path) && !indexed.has(path),
    );
    const { max_file_bytes } = platform.settings.current;
    return [
      ...change.files.filter(({ path, content }) => content?.hash !== recorded.get(path)),
      ...(await readFiles(root, differing, max_file_bytes, this.closing.signal)),
      ...missing.map(gone),
    ];
  }

  /** A file that is only ignored now was not deleted. History stops following it, and drops its text. */
  private async onlyEdits(files: SeenFile[]): Promise<SeenFile[]> {
    const { checkouts, writer } = this.deps;
    const { root } = this.checkout;
    const left = files.filter(({ content }) => !content);
    if (left.length === 0) return withoutPassingGaps(root, files);
    const rules = new IgnoreRules(root, await checkouts.ruleSources(this.checkout));
    const ignored = new Set(
      left.filter(({ path }) => rules.excluding(path, false) && statInPlace(root, path)),
    );
    writer.atOnce(() => ignored.forEach(({ path }) => this.baselines.delete(path)));
    return withoutPassingGaps(
      root,
      files.filter((file) => !ignored.has(file)),
    );
  }

  private indexed(): Map<string, string> {
    const hashes = new Ledger(this.deps.platform.indexDb, this.checkout.id).sourceHashes();
    return new Map([...hashes].filter(([path]) => !isTeamMemory(path)));
  }
}
