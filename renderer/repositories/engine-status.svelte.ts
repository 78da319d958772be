import { createContext } from 'svelte';
import type { RepositoryReport } from '../../main/code';
import type { JobInfo } from '../../main/platform/jobs';
import type { CairnEvent } from '../../main/platform/events';
import { engine } from '../engine/engine.svelte';
import { Query } from '../engine/query.svelte';
import { changesSession } from '../sessions/session-links';
import { checkoutCalled, checkoutsOf, type NamedCheckout } from './freshness';

const SILENCE_CHECK_MS = 60_000;

/** The repositories, their jobs and the latest sessions, asked for once and shared by every view. */
export class EngineStatus {
  readonly query = new Query(() => engine.invoke('get_status', {}), changesStatus);
  readonly sessions = new Query(() => engine.invoke('list_session_activity', {}), changesSession);
  readonly working = $derived(this.sessions.data?.results.filter((each) => each.is_working) ?? []);
  readonly checkouts = $derived(checkoutsOf(this.repositories));

  /** As text, so that a change in another part of the status disturbs nothing that reads the ids. */
  private readonly idList = $derived(JSON.stringify(this.repositories.map((each) => each.repo_id)));
  readonly repositoryIds = $derived(JSON.parse(this.idList) as string[]);

  /** Progress comes many times a second and is whole in its event, so it is not asked for. */
  private progress = $state<Record<string, JobInfo>>({});

  constructor() {
    $effect(() => {
      return engine.on((event) => {
        if (event.event === 'job_updated') this.progress[event.job_id] = event;
      });
    });
    // No event says that an agent has fallen silent.
    $effect(() => {
      if (this.working.length === 0) return;
      const timer = setInterval(this.sessions.refresh, SILENCE_CHECK_MS);
      return () => clearInterval(timer);
    });
  }

  get repositories(): RepositoryReport[] {
    return this.query.data?.repositories ?? [];
  }

  /** `repo` is a repository's id, or the folder of one of its worktrees. */
  checkout(repo: string): NamedCheckout | undefined {
    return checkoutCalled(repo, this.checkouts);
  }

  get paused(): boolean {
    return this.query.data?.paused ?? false;
  }

  job(id: string | undefined): JobInfo | undefined {
    if (id === undefined) return undefined;
    return this.progress[id] ?? this.query.data?.jobs.find((job) => job.job_id === id);
  }

  /** A job that is still at work on a repository whose graph can answer. */
  laterJob({ repo_id }: RepositoryReport): JobInfo | undefined {
    const job = this.job(this.query.data?.jobs.find((job) => job.repo_id === repo_id)?.job_id);
    return job?.finished_at ? undefined : job;
  }

  /** From 0 to 1, and live while a job embeds. */
  embeddedShare(repository: RepositoryReport): number {
    const stage = this.laterJob(repository)?.stages.find(({ name }) => name === 'embed');
    return stage?.total ? stage.done / stage.total : repository.embedding_coverage;
  }
}

export const [useEngineStatus, provideEngineStatus] = createContext<EngineStatus>();

/** Whether an event may have changed this repository's graph, or with no id, any graph. */
export function changesGraph(event: CairnEvent, repoId?: string): boolean {
  if (event.event !== 'labels_updated' && event.event !== 'repository_changed') return false;
  return repoId === undefined || event.repo_id === repoId;
}

export function changesHistory(event: CairnEvent, repoId: string | undefined): boolean {
  const isAboutHistory =
    event.event === 'episode_recorded' ||
    event.event === 'history_changed' ||
    event.event === 'saves_claimed' ||
    event.event === 'repository_changed';
  return isAboutHistory && (repoId === undefined || event.repo_id === repoId);
}

function changesStatus(event: CairnEvent): boolean {
  if (event.event === 'job_updated') return event.status !== 'running';
  const others = ['settings_changed', 'model_changed', 'inbox_changed'];
  return others.includes(event.event) || changesGraph(event);
}
