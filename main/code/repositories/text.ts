import { moreLines, type Page, type PageInput } from '../../platform/registry/paging';
import { counted, percent } from '../../platform/wording';
import type {
  Activity,
  CheckoutReport,
  FileExplanation,
  IndexStarted,
  RepositoryReport,
  WatchedPath,
} from './reports';

/** Enough to show the kind of trouble, without one repository flooding the answer. */
const EXAMPLES_SHOWN = 5;

export function formatRepositories(page: Page<RepositoryReport>, { offset }: PageInput): string {
  if (page.total === 0) return 'No repository is indexed. Add one with index_directory.';
  const examples = page.results.length > EXAMPLES_SHOWN ? 0 : EXAMPLES_SHOWN;
  const lines = page.results.flatMap((repository) => repositoryLines(repository, examples));
  return [...lines, ...moreLines(page, offset)].join('\n');
}

function repositoryLines(repository: RepositoryReport, examples: number): string[] {
  const { skipped, text_files: texts, problems, problems_total, worktrees } = repository;
  const languages = Object.entries(repository.languages).map(([id, files]) => `${id} ${files}`);
  const details = [
    [...languages, ...(texts > 0 ? [counted(texts, 'text file')] : [])].join(', '),
    repository.notice,
    skippedText(repository.skipped_by_reason),
    ...skipped.slice(0, examples).map((file) => `  ${file.file_path}: ${file.message}`),
    problems_total > 0 && `${counted(problems_total, 'file')} with syntax problems`,
    ...problems.slice(0, examples).map((file) => `  ${file.file_path}:${file.line}`),
    worktrees.length > 0 && counted(worktrees.length, 'worktree'),
    ...worktrees.slice(0, examples).map((worktree) => `  ${formatCheckout(worktree)}`),
  ];
  return [
    `${repository.repo_id}: ${formatRepository(repository)}`,
    ...details.filter(Boolean).map((detail) => `  ${detail}`),
  ];
}

/** `3 files skipped (2 too large, 1 lock file)`, or nothing. */
export function skippedText(byReason: RepositoryReport['skipped_by_reason']): string {
  const total = Object.values(byReason).reduce((sum, count) => sum + count, 0);
  const reasons = Object.entries(byReason).map(
    ([reason, count]) => `${count} ${reason.replace('_', ' ')}`,
  );
  return total > 0 ? `${counted(total, 'file')} skipped (${reasons.join(', ')})` : '';
}

export function formatRepository(repository: RepositoryReport): string {
  const { embedding_coverage: coverage } = repository;
  return formatCheckout(repository) + (coverage > 0 ? `, ${percent(coverage)} embedded` : '');
}

function formatCheckout(checkout: CheckoutReport): string {
  const { root, branch, indexed_commit, freshness, files, symbols } = checkout;
  const revision = [branch, indexed_commit?.slice(0, 8)].filter(Boolean).join(' at ');
  const size = `${counted(files, 'file')}, ${counted(symbols, 'symbol')}`;
  return `${root}${revision && ` (${revision})`}, ${freshness}, ${size}`;
}

export function formatIndexStarted(started: IndexStarted): string {
  const others = started.notes_offered_from?.join(' and ');
  const offer = `\nIt starts with no notes. Cairn's Inbox offers to copy those of ${others}.`;
  return formatRun(started) + (others ? offer : '');
}

function formatRun(started: IndexStarted): string {
  const { repo_id, job_id, root, files, symbols = 0, skipped_total = 0 } = started;
  if (files === undefined) {
    return `Indexing ${root} as ${repo_id}. Follow it with check_job_status, job_id ${job_id}.`;
  }
  const size = `${counted(files, 'file')}, ${counted(symbols, 'symbol')}`;
  const skipped = skipped_total > 0 ? `, ${skipped_total} skipped` : '';
  return `Indexed ${root} as ${repo_id}: ${size}${skipped} (job_id ${job_id}).`;
}

export function formatWatched({ path, repo_id, watch, persist_ms, notice }: WatchedPath): string {
  const lastSave = persist_ms === null ? '' : `, last save ${persist_ms} ms`;
  return `${path} (${repo_id}): ${watch}${lastSave}${notice ? `. ${notice}` : ''}`;
}

export function formatWatchedPaths(page: Page<WatchedPath>, { offset }: PageInput): string {
  if (page.total === 0) return 'No folder is being watched.';
  return [...page.results.map(formatWatched), ...moreLines(page, offset)].join('\n');
}

export function formatExplanation({ file_path, message, problems = [] }: FileExplanation): string {
  const lines = problems
    .slice(0, EXAMPLES_SHOWN)
    .map((problem) => `  line ${problem.line}: ${problem.message}`);
  return [`${file_path}: ${message}`, ...lines].join('\n');
}

export function formatActivity(page: Page<Activity>, { offset }: PageInput): string {
  const lines = page.results.map((activity) => {
    const { timestamp, repo_id, kind, files_total, nodes_changed } = activity;
    const size = `${counted(files_total, 'file')}, ${counted(nodes_changed, 'symbol')}`;
    return `${timestamp} ${repo_id} ${kind}: ${size}`;
  });
  return [...lines, ...moreLines(page, offset)].join('\n') || 'Nothing has happened yet.';
}
