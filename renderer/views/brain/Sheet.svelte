<!-- @component One centred column, for the tabs that are read from top to bottom. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div>{@render children()}</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 760px);
    justify-content: center;
    gap: var(--space-4);
    padding: var(--space-5) 20px;
  }
</style>
