<script lang="ts">
  import type { Card } from '../../../main/notes';
  import type { Page } from '../../../main/platform/registry/paging';
  import VirtualList from '../../components/VirtualList.svelte';
  import { router } from '../../shell/router.svelte';
  import type { Browser } from './browser.svelte';
  import MemoryCard from './MemoryCard.svelte';

  interface Props {
    repo: string;
    browser: Browser;
    label: string;
    shelf: Page<Card>;
    /** What would put something here. */
    whenEmpty?: string;
  }

  const ROW_HEIGHT = 82;
  const ROWS_AHEAD = 30;

  let { repo, browser, label, shelf, whenEmpty }: Props = $props();

  let list = $state<ReturnType<typeof VirtualList<Card>>>();
  let scrollTop = $state(0);

  const openAt = $derived(shelf.results.findIndex(({ id }) => id === router.route.params.id));

  $effect(() => {
    if (openAt >= 0) list?.revealRow(openAt);
  });

  export function focus() {
    return list?.focusRow();
  }

  $effect(() => {
    const { length } = shelf.results;
    const isNearEnd = scrollTop / ROW_HEIGHT + ROWS_AHEAD > length;
    if (isNearEnd && length < shelf.total) browser.showMoreThan(length);
  });
</script>

{#if shelf.total > 0}
  {#key browser.order}
    <div {@attach () => void (scrollTop = 0)}>
      <VirtualList
        {label}
        items={shelf.results}
        rowHeight={ROW_HEIGHT}
        bind:this={list}
        bind:scrollTop
      >
        {#snippet row(card, tabindex)}<MemoryCard {repo} {card} {tabindex} />{/snippet}
      </VirtualList>
    </div>
  {/key}
{:else}
  <p class="muted small">{whenEmpty}</p>
{/if}

<style>
  div {
    min-height: 0;
  }

  p {
    align-self: start;
    margin: 0 var(--space-2);
    padding: var(--space-4);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    text-align: center;
    text-wrap: balance;
  }
</style>
