<script lang="ts">
  import type { RecentSymbol } from '../../code/recent-symbols';
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { dotted } from '../../wording';

  interface Props {
    title: string;
    symbols: RecentSymbol[];
  }

  let { title, symbols }: Props = $props();

  const status = useEngineStatus();
  const isMixed = $derived(new Set(symbols.map(({ repo }) => repo)).size > 1);
</script>

{#if symbols.length > 0}
  <section aria-label={title}>
    <h3 class="muted small">{title}</h3>
    {#each symbols as { repo, symbol } (`${repo} ${symbol.id}`)}
      <SymbolRow
        {symbol}
        place={dotted(isMixed && status.checkout(repo)?.name, symbol.file_path)}
        href={symbolHref(repo, symbol.id)}
      />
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
