<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import type { RepositoryReport, SlowFile } from '../../../main/code';
  import FilePath from '../../code/FilePath.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Figures from '../../components/Figures.svelte';
  import Notice from '../../components/Notice.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { freshnessOf } from '../../repositories/freshness';
  import Freshness from '../../repositories/Freshness.svelte';
  import FreshnessNotices from '../../repositories/FreshnessNotices.svelte';
  import JobStages from '../../repositories/JobStages.svelte';
  import { hrefOf } from '../../shell/route';
  import { duration, figure, moment, percent } from '../../wording';
  import FileNotes from './FileNotes.svelte';
  import Languages from './Languages.svelte';
  import MostUsed from './MostUsed.svelte';
  import RepositoryActions from './RepositoryActions.svelte';

  interface Props {
    repository: RepositoryReport;
    slowFiles: SlowFile[];
    /** With no other repository to make room for, it shows more. */
    alone: boolean;
  }

  let { repository, slowFiles, alone }: Props = $props();

  const status = useEngineStatus();
  const job = $derived(status.job(repository.job_id) ?? status.laterJob(repository));
  const hasVectors = $derived(repository.embed && status.query.data?.model.state === 'ready');
  const repoId = $derived(repository.repo_id);
  const { branch, indexed_commit, indexed_at, notice, worktrees } = $derived(repository);
  const own = $derived(status.checkouts.filter((each) => each.repository.repo_id === repoId));
  const slowNotes = $derived(
    slowFiles.map(({ file_path, persist_ms, advice }) => {
      return { file_path, message: `${duration(persist_ms)}. ${advice}` };
    }),
  );
</script>

<article class="framed" aria-label={repoId}>
  <div class="overview stack">
    <header>
      <h2 class="heading truncate">
        <a class="quiet-link" href={hrefOf('map', { repo: repoId })} title="Open its map">
          {repoId}
        </a>
      </h2>
      <!-- Any other state has a notice below. -->
      {#if repository.job_id || freshnessOf(repository).tone === 'good'}<Freshness
          checkout={repository}
        />{:else}<span></span>{/if}
      <RepositoryActions {repository} />
      <p class="place muted small">
        <FilePath path={repository.root} />
        {#if branch ?? indexed_commit}
          <span class="branch">
            <GitBranch size={12} />
            <span class="truncate">{branch ?? 'detached'}</span>
            {#if indexed_commit}<code>{indexed_commit.slice(0, 7)}</code>{/if}
          </span>
        {/if}
      </p>
    </header>

    <FreshnessNotices checkouts={own.filter(({ job_id }) => !job_id)} />
    {#if notice && repository.freshness === 'fresh'}<Notice tone="warning" message={notice} />{/if}
    {#if job}<JobStages {job} />{/if}
    {#if indexed_at}
      <Figures
        figures={{
          Files: figure(repository.files),
          Symbols: figure(repository.symbols),
          Links: figure(repository.edges),
          ...(hasVectors && { Embedded: percent(status.embeddedShare(repository)) }),
          Indexed: moment(indexed_at),
        }}
      />
      <Languages languages={repository.languages} />
    {/if}
  </div>

  {#if indexed_at && repository.symbols > 0}
    <Disclosure title="Most used" open={alone}><MostUsed {repoId} /></Disclosure>
  {/if}
  {#if worktrees.length > 0}
    <Disclosure title="Worktrees" count={worktrees.length}>
      {#each worktrees as worktree (worktree.root)}
        <p class="worktree small">
          <span class="truncate">{worktree.branch ?? 'detached'}</span>
          <span class="muted"><FilePath path={worktree.root} /></span>
          <Freshness checkout={worktree} />
        </p>
      {/each}
    </Disclosure>
  {/if}
  <FileNotes
    title="Skipped files"
    notes={repository.skipped}
    total={repository.skipped_total}
    counts={repository.skipped_by_reason}
  />
  <FileNotes title="Syntax errors" notes={repository.problems} total={repository.problems_total} />
  <FileNotes title="Slow files" notes={slowNotes} total={slowNotes.length} />
</article>

<style>
  .overview {
    gap: var(--space-4);
    padding: var(--space-3) var(--space-4) var(--space-4);
  }

  header {
    display: grid;
    grid-template-columns: minmax(0, max-content) 1fr auto;
    align-items: center;
    column-gap: var(--space-3);
  }

  .place {
    display: flex;
    grid-column: 1 / -1;
    gap: var(--space-3);
  }

  .branch {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    max-width: 50%;
  }

  .worktree {
    display: grid;
    grid-template-columns: 40% minmax(0, 1fr) auto;
    gap: var(--space-4);
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-6);
  }

  .worktree .muted {
    display: flex;
  }
</style>
