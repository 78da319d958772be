<script lang="ts">
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { mostUsedSymbols } from '../../repositories/most-used.svelte';
  import { counted } from '../../wording';

  let { repoId }: { repoId: string } = $props();

  const mostUsed = mostUsedSymbols(() => repoId, 12);
</script>

<Loaded query={mostUsed}>
  {#snippet children({ results })}
    <ul aria-label="Most used symbols">
      {#each results as symbol (symbol.id)}
        <li>
          <SymbolRow {symbol} place={symbol.file_path} href={symbolHref(repoId, symbol.id)}>
            <span class="small number">{counted(symbol.files, 'file')}</span>
          </SymbolRow>
        </li>
      {:else}
        <li class="none muted small">No symbol is used outside its own file.</li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

<style>
  span {
    flex: none;
    min-width: 64px;
    color: var(--text-secondary);
    text-align: right;
  }

  .none {
    padding: 0 var(--space-6) var(--space-1);
  }
</style>
