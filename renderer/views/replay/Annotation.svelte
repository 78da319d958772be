<!-- @component The reason that is attached to an episode, and the way to remove it. -->
<script lang="ts">
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import Button from '../../components/Button.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import { engine } from '../../engine/engine.svelte';

  let { episodeId, reason }: { episodeId: number; reason: string } = $props();

  /** Playback may move on while the question is open. */
  let removing = $state.raw<{ episode_id: number; reason: string }>();
</script>

<div class="annotation">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <p role="note" dir="auto" tabindex="0">{reason}</p>
  <Button
    variant="quiet"
    icon={Trash2}
    label="Remove the annotation"
    onclick={() => (removing = { episode_id: episodeId, reason })}
  />
</div>

{#if removing}
  {const input = $derived(removing)}
  <FormDialog
    label="Remove this annotation?"
    action="Remove"
    variant="danger"
    width={400}
    send={() => engine.invoke('remove_annotation', input)}
    onclose={() => (removing = undefined)}
  >
    <p class="muted">Agents are no longer told this reason. The episode and its diff stay.</p>
  </FormDialog>
{/if}

<style>
  .annotation {
    display: flex;
    width: 100%;
    margin: 2px 0;
    padding: 2px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  [role='note'] {
    flex: 1;
    max-height: 6lh;
    padding: var(--space-1) 10px;
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
