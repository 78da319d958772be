import type { Checkout } from '../../code';
import { systemClock } from '../../platform/clock';
import { PASSING_MESSAGE, RESTORE_MESSAGE } from '../model';
import type { FilePair } from '../diffing/protocol';
import type { Baselines } from '../store/baselines';
import type { DraftEpisode } from '../store/writer';
import { Authorship, type Verdict } from './authorship';
import { Commits } from './commits';
import { FileEpisodes } from './file-episodes';
import { isCommitting, type HeadLog, type Move } from './head-log';
import { PutBacks } from './put-backs';
import type { SeenFile } from './seen-files';
import type { RecorderDeps } from './recorder-deps';

/** Puts the saves of one checkout and the moves of its HEAD in order, and makes episodes of them. */
export class EpisodeSequencer {
  readonly files: FileEpisodes;
  readonly commits: Commits;
  private readonly authorship: Authorship;
  private readonly putBacks: PutBacks;

  constructor(
    private readonly deps: RecorderDeps,
    private readonly checkout: Checkout,
    private readonly baselines: Baselines,
    private readonly log: HeadLog,
    signal: AbortSignal,
  ) {
    const objects = () => deps.readers.objectsOf(checkout.root);
    this.files = new FileEpisodes(deps, checkout, baselines);
    this.commits = new Commits(deps, checkout);
    this.authorship = new Authorship(checkout.root, log, baselines, objects, signal);
    this.putBacks = new PutBacks(checkout.root);
  }

  /** Records files that were seen together, each after the moves that came before it. */
  async recordFiles(seen: SeenFile[], time: number, gitSince: number): Promise<void> {
    const verdicts = [...(await this.authorship.judge(seen))];
    const saved = verdicts.filter(([, { by }]) => by === 'save').map(([file]) => file);
    const takenAt = this.putBacks.takenAt(saved, time);
    this.putBacks.forgetReturned(seen);
    if (takenAt !== undefined) this.deps.writer.markPassing(this.checkout, takenAt);
    const isPassing = ({ content, writtenAt }: SeenFile): boolean =>
      takenAt !== undefined || gitSince <= (content ? writtenAt : systemClock.now());
    const moves = [...this.log.pending];
    const places = [...new Set(verdicts.map(([, each]) => each.after))].sort((a, b) => a - b);
    for (const after of places) {
      const filesBy = (by: Verdict['by']): SeenFile[] =>
        verdicts.filter(([, each]) => each.after === after && each.by === by).map(([file]) => file);
      this.files.pass(this.files.pairsOf(filesBy('commit')));
      await this.recordMoves(moves[after - 1], time, filesBy('checkout'));
      const restored = filesBy('restore');
      this.putBacks.noteRestore(this.files.pairsOf(restored), time);
      await this.recordWrites(
        { kind: 'checkout', time, message: RESTORE_MESSAGE },
        restored,
        isPassing,
      );
      await this.recordWrites({ kind: 'working_tree', time }, filesBy('save'), isPassing);
    }
  }

  /** Records the pending moves up to `last`. `written` are files that git is known to have written. */
  async recordMoves(last: Move | undefined, time: number, written: SeenFile[] = []): Promise<void> {
    const { log } = this;
    let left = written;
    while (last && log.pending.includes(last)) {
      const due = log.pending.slice(0, log.pending.indexOf(last) + 1);
      // A rebase is many moves, and one checkout.
      const firstCommit = due.findIndex(isCommitting);
      const run = log.take(firstCommit === -1 ? due.length : Math.max(1, firstCommit));
      await this.recordRun(run, time, firstCommit === -1 ? left : []);
      if (firstCommit === -1) left = [];
    }
    const about = { kind: 'checkout', time, branch: log.branch } as const;
    await this.files.record(about, this.files.pairsOf(left));
  }

  /** What happened while Cairn was off: the commits, and one episode for the work beyond them. */
  async recordAbsence(seen: SeenFile[], time: number): Promise<void> {
    const { files, log } = this;
    const moves = log.take(log.pending.length);
    const [first, last] = [moves[0], moves.at(-1)];
    const about = { time, branch: log.branch };
    if (!first || !last)
      return files.record({ ...about, kind: 'working_tree' }, files.pairsOf(seen));

    await this.recordCommits(moves, first, last);
    const hasSwitched = !moves.every(isCommitting);
    const inHead = new Map(
      (await files.differences(first.from, last.to)).map((each) => [each.path, each.after]),
    );
    const moved: FilePair[] = [];
    const worked: SeenFile[] = [];
    for (const file of seen) {
      const { path } = file;
      const isGits = hasSwitched || first.from === null || inHead.has(path);
      if (isGits && (await this.authorship.isIn(last.to, file))) {
        moved.push(...files.pairsOf([file]));
        continue;
      }
      worked.push(file);
      const blob = inHead.get(path);
      if (blob) moved.push({ path, before: this.baselines.get(path), after: { blob } });
    }
    if (hasSwitched)
      await files.record({ ...about, kind: 'checkout', commit_id: last.to }, moved, true);
    else files.pass(moved);
    await files.record({ ...about, kind: 'working_tree' }, files.pairsOf(worked));
    this.markRecorded(last);
  }

  private async recordWrites(
    what: Pick<DraftEpisode, 'kind' | 'time' | 'message'>,
    written: SeenFile[],
    isPassing: (file: SeenFile) => boolean,
  ): Promise<void> {
    const { files } = this;
    const about = { ...what, branch: this.log.branch };
    const passing = new Set(written.filter(isPassing));
    await files.record(about, files.pairsOf(written.filter((file) => !passing.has(file))));
    await files.record({ ...about, message: PASSING_MESSAGE }, files.pairsOf([...passing]));
  }

  /** One commit, or moves that make none. */
  private async recordRun(run: Move[], time: number, written: SeenFile[]): Promise<void> {
    const { files, log } = this;
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) return;
    await this.recordCommits(run, first, last);

    // Git's version of a file may be saved over before it is seen, so it is taken from git.
    const hasWritten = run.every(({ kind }) => kind === 'switch' || kind === 'applied');
    const fromGit =
      hasWritten || isCommitting(last) ? await files.pairsBetween(first.from, last.to) : [];
    if (isCommitting(last)) {
      // A switch and a squashed merge can leave a file as it was, so that no save tells of either.
      files.pass(fromGit.filter(({ before }) => hasWritten || before?.hash === ''));
      await files.acceptCommitted(last.to);
    } else {
      const pairs = new Map(
        [...files.pairsOf(written), ...fromGit].map((pair) => [pair.path, pair]),
      );
      const about = { time, branch: log.branch, commit_id: last.to, message: last.message };
      await files.record(
        { ...about, kind: 'checkout' },
        [...pairs.values()],
        first.from !== last.to,
      );
    }
    this.markRecorded(last);
  }

  private async recordCommits(moves: Move[], { from }: Move, { to }: Move): Promise<void> {
    if (from === to) return;
    const madeHere = new Set(moves.filter(isCommitting).map((move) => move.to));
    await this.commits.readNew({ from, to }, madeHere, this.log.branch);
    const mayRewrite = (move: Move) =>
      !isCommitting(move) || move.message.startsWith('commit (amend)');
    if (from !== null && moves.some(mayRewrite)) await this.commits.markAbandoned(from);
  }

  private markRecorded({ to, offset }: Move): void {
    this.deps.writer.atOnce(() => this.baselines.setHead(to, offset));
  }
}
