<script lang="ts">
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import type { RepositoryReport } from '../../../main/code';
  import Button from '../../components/Button.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { reindex, toggleWatching } from '../../repositories/actions';
  import { attempt } from '../../shell/toasts.svelte';

  let { repository }: { repository: RepositoryReport } = $props();

  const { repo_id, job_id, watch } = $derived(repository);
  let confirming = $state(false);

  function reindexOrStop() {
    if (job_id) void attempt(() => engine.invoke('cancel_job', { job_id }));
    else reindex(repository);
  }
</script>

<div class="actions">
  <Button
    variant="quiet"
    icon={watch === 'off' ? Play : Pause}
    label={watch === 'off' ? 'Resume watching' : 'Pause watching'}
    disabled={watch === 'paused'}
    onclick={() => toggleWatching(repository)}
  />
  <Button
    variant="quiet"
    icon={job_id ? CircleStop : RefreshCw}
    label={job_id ? 'Stop indexing' : 'Re-index'}
    onclick={reindexOrStop}
  />
  <Button variant="quiet" icon={Trash2} label="Remove" onclick={() => (confirming = true)} />

  {#if confirming}
    <FormDialog
      label="Remove {repo_id}?"
      action="Remove"
      variant="danger"
      width={400}
      send={() => engine.invoke('remove_repository', { repo_id })}
      onclose={() => (confirming = false)}
    >
      <p class="muted">
        Cairn drops its graph and stops watching it. Your files are not touched, and you can add it
        again.
      </p>
    </FormDialog>
  {/if}
</div>

<style>
  .actions {
    display: flex;
    margin-right: -6px;
  }
</style>
