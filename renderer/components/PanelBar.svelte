<!-- @component The strip at the top of a panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div class="small">{@render children()}</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: var(--panel-bar-height);
    padding: 0 var(--bar-inset, var(--space-4));
    border-bottom: 1px solid var(--border);
  }
</style>
