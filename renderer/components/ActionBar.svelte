<!-- @component The buttons at the foot of a pane. With none, it takes no room. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<footer>{@render children()}</footer>

<style>
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--border);
  }

  footer:not(:has(:global(*))) {
    display: none;
  }

  footer > :global(:is(textarea, .notice)) {
    flex: 0 0 100%;
  }
</style>
