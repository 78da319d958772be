<!-- @component A titled card. Each child is a row of it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <h2>{title}</h2>
  <div class="card">{@render children()}</div>
</section>

<style>
  h2 {
    margin-bottom: var(--space-2);
    font-weight: var(--weight-strong);
  }

  .card {
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
  }

  .card > :global(*) {
    padding: var(--space-3) var(--space-4);
  }

  .card > :global(* + *) {
    border-top: 1px solid var(--border);
  }
</style>
