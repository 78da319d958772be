<!-- @component One centred column, for what is read from top to bottom. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { width = 760, children }: { width?: number; children: Snippet } = $props();
</script>

<div style:--width="{width}px">{@render children()}</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, var(--width));
    justify-content: center;
    gap: var(--space-5);
    padding: var(--space-5);
  }
</style>
