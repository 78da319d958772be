<!-- @component A link to a symbol, as one line of a list. -->
<script lang="ts">
  import type { HTMLAnchorAttributes } from 'svelte/elements';
  import SourceLocation from './SourceLocation.svelte';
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

<a class="list-row" draggable="false" {...attributes}>
  <SymbolName {symbol} />
  <SourceLocation text={place} />
  {@render children?.()}
</a>
