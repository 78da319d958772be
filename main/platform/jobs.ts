import { randomUUID } from 'node:crypto';
import { isoNow, type Clock } from './clock';
import { CairnError, type ErrorBody } from './errors';
import type { EventBus } from './events';
import type { Logger } from './log';
import { SerialQueue } from './serial-queue';

export type JobStatus = 'queued' | 'running' | 'done' | 'failed' | 'cancelled';

export interface JobStage {
  name: string;
  status: JobStatus;
  done: number;
  total: number;
}

export interface JobInfo {
  job_id: string;
  kind: string;
  repo_id?: string;
  status: JobStatus;
  stages: JobStage[];
  created_at: string;
  finished_at?: string;
  error?: ErrorBody;
}

export interface JobPlan {
  kind: string;
  repoId?: string;
  stages: readonly string[];
  /** Jobs that share a lane run one after another. */
  lane: string;
}

/** What a job's work is given. */
export interface JobControl {
  signal: AbortSignal;
  /** Reporting on a stage marks the earlier ones as done. */
  progress: (stage: string, done: number, total: number) => void;
}

export interface Job {
  info: JobInfo;
  /** Resolves however the job ends; `info.status` tells how. */
  ended: Promise<JobInfo>;
}

interface Entry extends Job {
  controller: AbortController;
}

const PROGRESS_INTERVAL_MS = 100;
const ENDED_JOBS_KEPT = 100;

/** Runs long work with progress and cancelling, and announces it as `job_updated`. */
export class Jobs {
  private readonly entries = new Map<string, Entry>();
  private readonly lanes = new Map<string, SerialQueue>();
  private closed = false;

  constructor(
    private readonly clock: Clock,
    private readonly events: EventBus,
    private readonly log: Logger,
  ) {}

  start(plan: JobPlan, work: (control: JobControl) => Promise<void>): Job {
    const info: JobInfo = {
      job_id: `job_${randomUUID().slice(0, 8)}`,
      kind: plan.kind,
      repo_id: plan.repoId,
      status: 'queued',
      stages: plan.stages.map((name) => ({ name, status: 'queued', done: 0, total: 0 })),
      created_at: isoNow(this.clock),
    };
    const controller = new AbortController();
    const { signal } = controller;
    const lane = this.lanes.get(plan.lane) ?? new SerialQueue();
    this.lanes.set(plan.lane, lane);
    // A job that is cancelled does not wait for those ahead of it.
    const ended = Promise.race([lane.ended(), whenAborted(signal)]).then(() => {
      return this.run(info, signal, work);
    });
    void lane.take(() => ended);
    this.forgetOldJobs();
    this.entries.set(info.job_id, { info, ended, controller });
    this.announce(info);
    if (this.closed) controller.abort();
    return { info, ended };
  }

  get(id: string): JobInfo {
    return structuredClone(this.require(id).info);
  }

  /** Newest first. */
  list(): JobInfo[] {
    return [...this.entries.values()].map(({ info }) => structuredClone(info)).reverse();
  }

  /** Resolves once the work has stopped. A job that has already ended stays as it is. */
  async cancel(id: string): Promise<JobInfo> {
    const { controller, ended } = this.require(id);
    controller.abort();
    return structuredClone(await ended);
  }

  /** Cancels every job, and any that is started later. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.entries.keys()].map((id) => this.cancel(id)));
  }

  private async run(
    info: JobInfo,
    signal: AbortSignal,
    work: (control: JobControl) => Promise<void>,
  ): Promise<JobInfo> {
    try {
      signal.throwIfAborted();
      info.status = 'running';
      this.announce(info);
      await work({ signal, progress: this.progressReporter(info) });
      return this.finish(info, 'done');
    } catch (thrown) {
      if (signal.aborted) return this.finish(info, 'cancelled');
      this.log.error(`The ${info.kind} job ${info.job_id} failed`, thrown);
      info.error = CairnError.from(thrown).toBody();
      return this.finish(info, 'failed');
    }
  }

  private progressReporter(info: JobInfo): JobControl['progress'] {
    let announcedAt = -Infinity;
    return (name, done, total) => {
      const index = info.stages.findIndex((stage) => stage.name === name);
      const stage = info.stages[index];
      if (!stage) throw new Error(`The ${info.kind} job has no stage named ${name}.`);
      if (info.status !== 'running') return;

      const beginning = stage.status === 'queued';
      for (const earlier of info.stages.slice(0, index)) endStage(earlier, 'done');
      Object.assign(stage, { status: 'running', done, total });
      if (beginning || this.clock.now() - announcedAt >= PROGRESS_INTERVAL_MS) {
        announcedAt = this.clock.now();
        this.announce(info);
      }
    };
  }

  private finish(info: JobInfo, status: JobStatus): JobInfo {
    for (const stage of info.stages) {
      if (status === 'done' || stage.status === 'running') endStage(stage, status);
      else if (stage.status === 'queued') endStage(stage, 'cancelled');
    }
    info.status = status;
    info.finished_at = isoNow(this.clock);
    this.announce(info);
    return info;
  }

  private announce(info: JobInfo): void {
    this.events.emit('job_updated', structuredClone(info));
  }

  private require(id: string): Entry {
    const entry = this.entries.get(id);
    if (entry) return entry;
    throw new CairnError('not_found', `There is no job ${id}.`, {
      agent:
        'Jobs are forgotten when Cairn restarts. list_indexed_repositories shows the state of each index.',
      window: 'Jobs are forgotten when Cairn restarts.',
    });
  }

  private forgetOldJobs(): void {
    const ended = [...this.entries.values()].filter(({ info }) => info.finished_at);
    for (const { info } of ended.slice(0, -ENDED_JOBS_KEPT)) this.entries.delete(info.job_id);
  }
}

function endStage(stage: JobStage, status: JobStatus): void {
  stage.status = status;
  if (status === 'done') stage.done = stage.total;
}

export function whenAborted(signal: AbortSignal): Promise<unknown> {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}
