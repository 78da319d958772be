<!-- @component One row of a card of settings: what it is at the left, and its control at the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Prose from './Prose.svelte';

  interface Props {
    label: string;
    hint?: string;
    children?: Snippet;
    /** Stands under both, across the row. */
    below?: Snippet;
  }

  let { label, hint, children, below }: Props = $props();
</script>

<div class="setting">
  <div class="line">
    <div class="words">
      <p class="label">{label}</p>
      {#if hint}<p class="muted small"><Prose text={hint} /></p>{/if}
    </div>
    {@render children?.()}
  </div>
  {@render below?.()}
</div>

<style>
  .setting {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    /* The first row's rule lies under the card's own edge. */
    margin-top: -1px;
    padding: 10px var(--space-4);
    border-top: 1px solid var(--border);
  }

  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control-height);
  }

  .words {
    flex: 1;
    min-width: 0;
    padding-right: var(--space-4);
    overflow-wrap: anywhere;
  }

  .label {
    font-weight: var(--weight-medium);
  }
</style>
