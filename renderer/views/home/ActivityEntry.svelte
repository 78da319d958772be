<script lang="ts">
  import FileMinus from '@lucide/svelte/icons/file-minus';
  import FilePen from '@lucide/svelte/icons/file-pen';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import type { Activity } from '../../../main/code/repositories/reports';
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { counted, duration, fileNameOf, moment } from '../../wording';

  const SYMBOLS_SHOWN = 5;
  const ICONS = { added: FilePlus, changed: FilePen, removed: FileMinus };
  const VERBS = { added: 'Added', changed: 'Saved', removed: 'Deleted' };

  let { entry }: { entry: Activity } = $props();

  const status = useEngineStatus();
  const isMainCheckout = $derived(status.repositories.some(({ root }) => root === entry.root));
  const repo = $derived(isMainCheckout ? entry.repo_id : entry.root);

  const isSave = $derived(entry.kind === 'save');
  const onlyFile = $derived(isSave && entry.files_total === 1 ? entry.files[0] : undefined);
  const Glyph = $derived(isSave ? ICONS[onlyFile?.change ?? 'changed'] : RefreshCw);
  const title = $derived(
    onlyFile
      ? `${VERBS[onlyFile.change]} ${fileNameOf(onlyFile.file_path)}`
      : `${isSave ? 'Saved' : 'Indexed'} ${counted(entry.files_total, 'file')}`,
  );
  const symbols = $derived(isSave ? entry.files.flatMap((file) => file.symbols) : []);
</script>

<article>
  <header>
    <span class="glyph muted"><Glyph size={14} /></span>
    <h3 class="truncate small" title={onlyFile?.file_path}>{title}</h3>
    <time class="muted small number" datetime={entry.timestamp}>{moment(entry.timestamp)}</time>
    <p class="muted small truncate">
      {isMainCheckout ? entry.repo_id : entry.root.split(/[\\/]/).at(-1)} · {counted(
        entry.nodes_changed,
        'symbol',
      )} · {duration(entry.duration_ms)}
    </p>
  </header>
  {#each symbols.slice(0, SYMBOLS_SHOWN) as symbol, index (index)}
    <div class={['symbol', symbol.change]}>
      <SymbolRow
        {symbol}
        href={symbol.change === 'removed' ? undefined : symbolHref(repo, symbol.id)}
      >
        {#if symbol.change !== 'changed'}<span class="muted small">{symbol.change}</span>{/if}
      </SymbolRow>
    </div>
  {/each}
</article>

<style>
  article {
    padding: 10px var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  header {
    display: grid;
    grid-template-columns: 16px minmax(0, 1fr) auto;
    align-items: center;
    column-gap: var(--space-2);
    padding: 0 var(--space-2);
  }

  .glyph {
    display: flex;
    justify-content: center;
  }

  h3 {
    font-weight: var(--weight-medium);
  }

  p {
    grid-column: 2 / -1;
  }

  .symbol {
    margin-left: var(--space-5);
  }

  header + .symbol {
    margin-top: var(--space-1);
  }

  .removed :global(.code) {
    color: var(--text-muted);
    text-decoration: line-through;
  }
</style>
