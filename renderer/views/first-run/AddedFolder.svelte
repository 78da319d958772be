<script lang="ts">
  import type { RepositoryReport } from '../../../main/code';
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import Freshness from '../../repositories/Freshness.svelte';
  import JobStages from '../../repositories/JobStages.svelte';
  import { hrefOf } from '../../shell/route';
  import { attempt } from '../../shell/toasts.svelte';
  import { counted } from '../../wording';

  let { repository }: { repository: RepositoryReport } = $props();

  const status = useEngineStatus();
  const job = $derived(status.job(repository.job_id));
  const isEmpty = $derived(!job && repository.freshness === 'fresh' && repository.files === 0);

  function remove() {
    void attempt(() => engine.invoke('remove_repository', { repo_id: repository.repo_id }));
  }
</script>

<div class="folder framed stack">
  <div class="summary">
    <a class="quiet-link truncate" href={hrefOf('home')}>{repository.repo_id}</a>
    <span class="muted small number">
      {#if !job}{counted(repository.files, 'file')}, {counted(repository.symbols, 'symbol')}{/if}
    </span>
    {#if isEmpty}
      <Button variant="quiet" onclick={remove}>Remove</Button>
    {:else}
      <Freshness checkout={repository} />
    {/if}
  </div>
  {#if job}<JobStages {job} />{/if}
  {#if isEmpty}
    <Notice
      tone="warning"
      message="This folder has no source files in a language that Cairn reads."
      advice="Add another, or save some code in it."
    />
  {/if}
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
