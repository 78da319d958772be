<!-- @component A link to a symbol, as one line of a list. -->
<script lang="ts">
  import type { HTMLAnchorAttributes } from 'svelte/elements';
  import Place from './Place.svelte';
  import type { SymbolLabel } from './symbol-links';
  import SymbolName from './SymbolName.svelte';

  interface Props extends HTMLAnchorAttributes {
    symbol: SymbolLabel;
    /** Absent for a symbol that no longer exists. */
    href: string | undefined;
    place?: string;
  }

  let { symbol, place, children, ...attributes }: Props = $props();
</script>

<a draggable="false" {...attributes}>
  <SymbolName {symbol} />
  <Place text={place} />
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
</style>
