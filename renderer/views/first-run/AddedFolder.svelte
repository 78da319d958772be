<script lang="ts">
  import type { RepositoryReport } from '../../../main/code';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import Freshness from '../../repositories/Freshness.svelte';
  import JobStages from '../../repositories/JobStages.svelte';
  import { hrefOf } from '../../shell/route';
  import { counted } from '../../wording';

  let { repository }: { repository: RepositoryReport } = $props();

  const status = useEngineStatus();
  const job = $derived(status.job(repository.job_id));
</script>

<div class="folder framed stack">
  <div class="summary">
    <a class="quiet-link truncate" href={hrefOf('home')}>{repository.repo_id}</a>
    <span class="muted small number">
      {#if !job}{counted(repository.files, 'file')}, {counted(repository.symbols, 'symbol')}{/if}
    </span>
    <Freshness checkout={repository} />
  </div>
  {#if job}<JobStages {job} />{/if}
</div>

<style>
  .folder {
    gap: var(--space-3);
    padding: 10px var(--space-3);
  }

  .summary {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  a {
    font-weight: var(--weight-medium);
  }

  span {
    flex: 1 0 auto;
  }
</style>
