<script lang="ts">
  import type { RecentSymbol } from '../../code/recent-symbols';
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';

  interface Props {
    title: string;
    symbols: RecentSymbol[];
  }

  let { title, symbols }: Props = $props();
</script>

{#if symbols.length > 0}
  <section aria-label={title}>
    <h3 class="muted small">{title}</h3>
    {#each symbols as { repo, symbol } (`${repo} ${symbol.id}`)}
      <SymbolRow {symbol} place={symbol.file_path} href={symbolHref(repo, symbol.id)} />
    {/each}
  </section>
{/if}

<style>
  section {
    width: 100%;
    margin-top: var(--space-4);
    text-align: start;
  }

  h3 {
    padding: 0 var(--space-2) var(--space-1);
  }
</style>
