<!-- @component A kind and a name. When room is short, the owner gives way before the name does. -->
<script lang="ts">
  import KindGlyph from './KindGlyph.svelte';
  import type { SymbolLabel } from './symbol-links';

  let { symbol }: { symbol: SymbolLabel } = $props();

  const { qualified_name: whole, kind } = $derived(symbol);
  const cut = $derived(Math.max(0, whole.lastIndexOf(kind === 'module' ? '/' : '.')));
</script>

<span class="symbol" title={whole}>
  <KindGlyph {kind} />
  <span class="name code">
    {#if cut > 0}<span class={['owner muted', { truncate: cut > 2 }]}>
        {whole.slice(0, cut)}
      </span>{/if}<span class="own truncate">
      {whole.slice(cut)}
    </span>
  </span>
</span>

<style>
  .symbol {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-width: 0;
  }

  .name {
    display: flex;
    min-width: 0;
    font-size: var(--name-size, var(--size-small));
  }

  .owner.truncate {
    min-width: 2.2ch;
  }

  .own {
    flex: none;
    max-width: 100%;
  }

  .owner.truncate + .own {
    max-width: calc(100% - 2.2ch);
  }
</style>
