<!-- @component Reads the agents' earlier transcripts on request, and says what came of it. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { ResultOf } from '../../main/engine/operations';
  import Button from '../components/Button.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { engine } from '../engine/engine.svelte';
  import { useEngineStatus } from '../repositories/engine-status.svelte';
  import { attempt } from '../shell/toasts.svelte';
  import { counted, figure } from '../wording';

  const PROBLEMS_SHOWN = 3;

  let { disabled = false }: { disabled?: boolean } = $props();

  const status = useEngineStatus();

  let jobId = $state<string>();
  let result = $state.raw<ResultOf<'import_sessions'>>();

  const stage = $derived(status.job(jobId)?.stages[0]);
  const problems = $derived(result?.problems ?? []);
  const elsewhere = $derived(result?.skipped?.not_indexed ?? 0);

  function start() {
    void attempt(async () => {
      result = undefined;
      jobId = (await engine.invoke('import_sessions', { wait: false })).job_id;
      const done = engine.invoke('import_sessions', { job_id: jobId });
      result = await done.finally(() => (jobId = undefined));
    });
  }
</script>

<div class="stack">
  <div class="line">
    <Button icon={Download} disabled={disabled || jobId !== undefined} onclick={start}>
      Import earlier sessions
    </Button>
    <p class="muted small" role="status">
      {#if stage?.total}
        {figure(stage.done)} of {figure(stage.total)}
      {:else if result}
        Read {counted(result.transcripts ?? 0, 'transcript')}:
        {counted(result.imported ?? 0, 'new session')}, {counted(result.notes ?? 0, 'note')}.
        {#if elsewhere > 0}Left {counted(elsewhere, 'session')} of folders that are not added.{/if}
      {/if}
    </p>
  </div>
  {#if stage?.total}<ProgressBar label="Importing" share={stage.done / stage.total} />{/if}
  {#each problems.slice(0, PROBLEMS_SHOWN) as { path, message }, index (index)}
    <Notice tone="warning" {message} advice={path} />
  {/each}
  {#if problems.length > PROBLEMS_SHOWN}
    <p class="muted small">And {counted(problems.length - PROBLEMS_SHOWN, 'other problem')}.</p>
  {/if}
</div>

<style>
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }

  p:empty {
    position: absolute;
  }
</style>
