<!-- @component A control of a form, under its name. The control still carries its own label. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { name, children }: { name: string; children: Snippet } = $props();
</script>

<div>
  <span class="muted small">{name}</span>
  {@render children()}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }
</style>
