<!-- @component A titled list of one-line rows. It is not there while it is empty. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import Heading from '../../components/Heading.svelte';
  import VirtualList from '../../components/VirtualList.svelte';

  interface Props {
    title: string;
    items: readonly Item[];
    cells: Snippet<[item: Item, tabindex: 0 | -1]>;
  }

  let { title, items, cells }: Props = $props();
</script>

{#if items.length > 0}
  <div class="stack">
    <Heading {title} count={items.length} />
    <div class="framed">
      <VirtualList label={title} {items} rowHeight={36} maxRows={8.5}>
        {#snippet row(item, tabindex, index)}
          <div class={['row', { first: index === 0 }]}>{@render cells(item, tabindex)}</div>
        {/snippet}
      </VirtualList>
    </div>
  </div>
{/if}

<style>
  .row {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 0 var(--space-3);
    border-top: 1px solid var(--border);
    white-space: nowrap;
  }

  .first {
    border-top-color: transparent;
  }

  .row:hover {
    background: var(--surface-sunken);
  }

  /* The cell that takes the spare room. */
  .row > :global(.wide) {
    flex: 1;
  }
</style>
