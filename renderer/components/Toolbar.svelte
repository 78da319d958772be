<!-- @component The strip under a view's title: its tabs, and at the far end what narrows them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children, end }: { children: Snippet; end?: Snippet } = $props();
</script>

<div class="toolbar small">
  {@render children()}
  <div class="end">{@render end?.()}</div>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  .toolbar {
    grid-column: 1 / -1;
    height: var(--bar-height);
    padding: 0 var(--space-3) 0 var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  .end {
    flex: 1;
    justify-content: end;
    min-width: 0;
  }

  .end > :global(input) {
    flex: 0 1 240px;
  }
</style>
