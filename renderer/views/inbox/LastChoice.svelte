<!-- @component What the last choice did, with the way back where there is one. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { InboxEntry } from '../../../main/platform/inbox/items';
  import Button from '../../components/Button.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';

  interface Props {
    entry: InboxEntry | undefined;
    onundo: (entry: InboxEntry) => void;
  }

  let { entry, onundo }: Props = $props();
</script>

<div role="status">
  {#if entry}
    <div class="strip small">
      <span class="done"><Check size={14} /></span>
      <span class="truncate">{entry.outcome}</span>
      {#if entry.can_undo}
        <Button variant="quiet" shortcut={SHORTCUTS.inbox.undo} onclick={() => onundo(entry)}>
          Undo
        </Button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .strip {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: var(--panel-bar-height);
    padding: 0 var(--space-4);
    border-top: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .done {
    display: flex;
    color: var(--good);
  }
</style>
