import { deferred } from '../../platform/deferred';
import { CairnError } from '../../platform/errors';
import type { Job, JobControl } from '../../platform/jobs';
import type { Baselines } from '../store/baselines';
import type { PastControl } from './commits';
import { fetchedAt, isPartialClone, partialCommitsOf } from './partial-clone';
import { BRIEF_WORK_FILES, type RecorderDeps } from './recorder-deps';

type Read = (count: number, control: PastControl) => Promise<void>;

interface Reading {
  count: number;
  ended: Promise<void>;
  /** Resolves at the end, or as soon as there proves to be much to read. */
  endedOrLong: Promise<unknown>;
}

export const HISTORY_STAGE = 'history';

/** Reads a checkout's past commits in the background, as far back as has been asked for. */
export class PastReading {
  /** The reading that is under way. */
  current: Reading | undefined;
  /** Why the last one stopped. It is not tried again unless somebody asks. */
  failure: CairnError | undefined;

  private readonly jobs = new Set<Job>();
  /** As it was when the last reading began. */
  private fetchedAt = 0;

  constructor(
    private readonly deps: RecorderDeps,
    private readonly repoId: string,
    private readonly baselines: Baselines,
    private readonly read: Read,
  ) {}

  /** As a stage of an index job, which also finds what a fetch has added below a shallow clone. */
  runStage(control: JobControl, baselinesTaken: Promise<void>): Promise<void> {
    const { history_commits } = this.deps.platform.settings.current;
    const count = Math.max(history_commits, this.baselines.progress()?.commits_read ?? 0);
    return this.start(
      count,
      baselinesTaken.then(() => control),
    ).ended;
  }

  /** Starts a job of its own, unless that many have been read or are being read. */
  require(asked?: number): void {
    const { jobs, settings } = this.deps.platform;
    const count = asked ?? settings.current.history_commits;
    const progress = this.baselines.progress();
    if (!progress) return;
    const isRead = count <= Math.max(progress.commits_read, this.current?.count ?? 0);
    if ((isRead || (this.failure && asked === undefined)) && !this.hasNewObjects()) return;

    const { repoId } = this;
    const plan = { kind: 'history', repoId, stages: [HISTORY_STAGE], lane: `history ${repoId}` };
    const control = new Promise<JobControl>((resolve, reject) => {
      const job = jobs.start(plan, async (given) => {
        resolve(given);
        await ended;
        if (this.failure) throw this.failure;
      });
      this.jobs.add(job);
      void job.ended.then(() => {
        this.jobs.delete(job);
        reject(wasCancelled());
      });
    });
    const { ended } = this.start(count, control);
  }

  async close(): Promise<void> {
    const { jobs } = this.deps.platform;
    await Promise.all([...this.jobs].map(({ info }) => jobs.cancel(info.job_id)));
  }

  /** Whether a partial clone has fetched something that the last reading may have lacked. */
  private hasNewObjects(): boolean {
    const {
      repoId,
      baselines: { root },
    } = this;
    if (this.current || fetchedAt(root) === this.fetchedAt || !isPartialClone(root)) return false;
    return (
      this.failure !== undefined || partialCommitsOf(this.deps.records, { repoId, root }).length > 0
    );
  }

  private start(count: number, control: Promise<JobControl>): Reading {
    const { platform, readers } = this.deps;
    const provedLong = deferred();
    const earlier = this.current?.ended;
    const work = async (): Promise<void> => {
      const [{ signal, progress }] = await Promise.all([control, earlier]);
      this.failure = undefined;
      this.fetchedAt = fetchedAt(this.baselines.root);
      const own: PastControl = {
        signal,
        progress: (done, total) => progress(HISTORY_STAGE, done, total),
        onSized: (files) => files > BRIEF_WORK_FILES && provedLong.resolve(),
      };
      await readers
        .during(() => this.read(count, own))
        .catch((error) => {
          throw signal.aborted ? wasCancelled() : error;
        });
      this.baselines.setCommitsRead(count);
      platform.events.emit('history_changed', { repo_id: this.repoId });
    };
    // The graph and its vectors are of use without history, so a failure here ends no index job.
    const ended = work()
      .catch((error) => {
        this.failure = CairnError.from(error);
        if (this.failure.code !== 'cancelled')
          platform.log.warn('Commits could not be read', { cause: this.failure.message });
      })
      .finally(() => {
        if (this.current === reading) this.current = undefined;
      });
    const reading = { count, ended, endedOrLong: Promise.race([ended, provedLong.promise]) };
    return (this.current = reading);
  }
}

function wasCancelled(): CairnError {
  return new CairnError('cancelled', 'Reading them was cancelled.', {
    agent: 'Call index_directory.',
    window: 'Add or re-index its folder on Home.',
  });
}
