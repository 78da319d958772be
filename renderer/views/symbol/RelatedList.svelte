<!-- @component A folding list of related symbols. Nothing, if there are none. -->
<script lang="ts">
  import type { RelatedSymbol } from '../../../main/code';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import Badge from '../../components/Badge.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { figure, fileNameOf } from '../../wording';
  import { relatedNeighbour } from './neighbourhood';

  interface Props {
    title: string;
    repo: string;
    symbols: RelatedSymbol[];
    total?: number;
    open?: boolean;
  }

  let { title, repo, symbols, total = symbols.length, open = false }: Props = $props();
</script>

{#if total > 0}
  <Disclosure {title} count={total} {open}>
    <VirtualList label={title} items={symbols} rowHeight={26} maxRows={10.5}>
      {#snippet row(symbol, tabindex)}
        {const { href, possible } = $derived(relatedNeighbour(repo, symbol))}
        <SymbolRow {symbol} place={fileNameOf(symbol.file_path)} {href} {tabindex}>
          {#if possible}<Badge>possible</Badge>{/if}
        </SymbolRow>
      {/snippet}
    </VirtualList>
    {#if total > symbols.length}
      <p class="muted small">{figure(total - symbols.length)} more are not listed.</p>
    {/if}
  </Disclosure>
{/if}

<style>
  p {
    padding: var(--space-1) var(--space-2) 0;
  }
</style>
