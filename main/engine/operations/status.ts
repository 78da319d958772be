import { kernelInUse, type KernelName } from '../../../native/kernel-choice';
import { formatRepository, type CodeIndex, type RepositoryReport, type SlowFile } from '../../code';
import { VERSION } from '../../platform/installation';
import type { JobInfo } from '../../platform/jobs';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { describeModel, type Embedder, type ModelStatus } from '../../search';
import type { Restores } from '../backup/restores';
import { waitingText } from '../backup/text';
import { damageNotices } from '../recovery/offer';

export interface Status {
  version: string;
  pid: number;
  home: string;
  /** Whether `cairn demo` runs this engine. */
  demo: boolean;
  /** The parse kernel in use. */
  kernel: KernelName;
  model: ModelStatus;
  state: 'idle' | 'indexing' | 'error';
  /** Whether pause_watching is in force. */
  paused: boolean;
  repositories: RepositoryReport[];
  /** Those that are queued or running. */
  jobs: JobInfo[];
  slow_files: SlowFile[];
  settings_problems: string[];
  /** Damage to the user database, with the way to a backup, and a restore that waits. */
  data_problems: string[];
  /** How many items wait for a person. */
  inbox_open: number;
}

const defineOperation = operationsUsing<
  Platform & { index: CodeIndex; embedder: Embedder; restores: Restores }
>();

export const getStatus = defineOperation({
  name: 'get_status',
  description:
    'Use when answers seem stale or slow: the state of each index, running jobs, files that ' +
    'are slow to save and problems in the settings.',
  effect: 'reads',
  input: {},
  async run(_input, { index, embedder, jobs, home, settings, inbox, restores }): Promise<Status> {
    const repositories = await index.reports();
    const running = jobs.list().filter((job) => !job.finished_at);
    const { waiting } = restores;
    return {
      version: VERSION,
      pid: process.pid,
      home: home.root,
      demo: home.isDemo,
      kernel: kernelInUse(),
      model: embedder.status,
      state: overallState(repositories, running),
      paused: index.paused,
      repositories,
      jobs: running,
      slow_files: index.slowFiles(),
      settings_problems: settings.problems,
      data_problems: [...damageNotices({ inbox }), ...(waiting ? [waitingText(waiting)] : [])],
      inbox_open: inbox.openCount,
    };
  },
  toText: formatStatus,
});

function overallState(repositories: RepositoryReport[], running: JobInfo[]): Status['state'] {
  const checkouts = repositories.flatMap((repository) => [repository, ...repository.worktrees]);
  const states = new Set(checkouts.map(({ freshness }) => freshness));
  if (states.has('error') || states.has('missing')) return 'error';
  return running.length > 0 || states.has('indexing') ? 'indexing' : 'idle';
}

function formatStatus(status: Status): string {
  const paused = status.paused ? ', watching paused' : '';
  return [
    `Cairn ${status.version}: ${status.state}${paused} (pid ${status.pid}, ${status.kernel} parser)`,
    `Home: ${status.home}`,
    `Model: ${describeModel(status.model)}`,
    ...status.repositories.map((repository) => {
      const notice = repository.notice ? `. ${repository.notice}` : '';
      return `${repository.repo_id}: ${formatRepository(repository)}${notice}`;
    }),
    ...(status.inbox_open > 0 ? [`Inbox: ${status.inbox_open} waiting for a person`] : []),
    ...status.data_problems,
    ...status.jobs.map(formatProgress),
    ...status.slow_files.map((file) => `Slow: ${file.repo_id} ${file.file_path}. ${file.advice}`),
    ...status.settings_problems.map((problem) => `Settings: ${problem}`),
  ].join('\n');
}

function formatProgress({ job_id, repo_id, kind, status, stages }: JobInfo): string {
  const stage = stages.find((each) => each.status === 'running');
  const progress = stage ? `${stage.name} ${stage.done}/${stage.total}` : status;
  return `Job ${job_id}: ${[kind, repo_id].filter(Boolean).join(' ')}, ${progress}`;
}
