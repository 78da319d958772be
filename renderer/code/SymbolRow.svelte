<!-- @component A link to a symbol, as one line of a list. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAnchorAttributes } from 'svelte/elements';
  import type { SymbolLabel } from './symbol-links';
  import SymbolName from './SymbolName.svelte';

  interface Props extends HTMLAnchorAttributes {
    symbol: SymbolLabel;
    /** Absent for a symbol that no longer exists. */
    href: string | undefined;
    /** Stands at the far end, and gives up its room to the name. */
    detail?: Snippet;
  }

  let { symbol, detail, children, ...attributes }: Props = $props();
</script>

<a draggable="false" {...attributes}>
  <SymbolName {symbol} />
  <span class="detail muted small">{@render detail?.()}</span>
  {@render children?.()}
</a>

<style>
  a {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-width: 0;
    min-height: 26px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    outline-offset: -2px;
  }

  a[href]:hover {
    background: var(--surface-hover);
  }

  .detail {
    display: flex;
    flex: 1 1 0;
    justify-content: end;
    min-width: 0;
    container-type: inline-size;
  }

  /* A few letters of a path say nothing. */
  @container (width < 64px) {
    .detail > :global(*) {
      display: none;
    }
  }
</style>
