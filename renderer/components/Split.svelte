<!-- @component A list beside the thing that is chosen in it. Moving through the list chooses. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { keyHandler } from '../shell/keyboard';
  import { SHORTCUTS } from '../shell/shortcuts';
  import { withoutBackticks, shortMoment } from '../wording';
  import type { Row } from './appearance';
  import StatusDot from './StatusDot.svelte';
  import VirtualList from './VirtualList.svelte';

  interface Props {
    label: string;
    items: readonly Item[];
    current: Item;
    rowOf: (item: Item) => Row;
    onselect: (item: Item) => void;
    /** Stands before what a row says about its item, in place of a dot. */
    mark?: Snippet<[Item]>;
    children: Snippet;
  }

  const ROW_HEIGHT = 56;

  let { label, items, current, rowOf, onselect, mark, children }: Props = $props();

  let list = $state<{ revealRow(index: number): void }>();
  const position = $derived(items.indexOf(current));

  $effect(() => list?.revealRow(position));

  const keys = keyHandler(SHORTCUTS.items, { next: () => step(1), previous: () => step(-1) });

  function step(by: number) {
    onselect(items[position + by] ?? current);
  }
</script>

<svelte:window onkeydown={keys} />

<div class="split">
  <div class="list">
    <VirtualList bind:this={list} {label} {items} rowHeight={ROW_HEIGHT}>
      {#snippet row(item, tabindex)}
        {const { title, about, time, tone } = $derived(rowOf(item))}
        <button
          {tabindex}
          aria-current={item === current}
          onclick={() => onselect(item)}
          onfocus={() => onselect(item)}
        >
          <span class="title truncate">{withoutBackticks(title)}</span>
          <span class="about muted small">
            {#if mark}{@render mark(item)}{:else if tone}<StatusDot {tone} />{/if}
            <span class="truncate">{withoutBackticks(about)}</span>
            {#if time}<time class="number" datetime={time}>{shortMoment(time)}</time>{/if}
          </span>
        </button>
      {/snippet}
    </VirtualList>
  </div>
  {@render children()}
</div>

<style>
  .split {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(260px, 30%, 400px) minmax(0, 1fr);
    height: 100%;
  }

  .list {
    border-right: 1px solid var(--border);
  }

  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
    text-align: left;
  }

  button:hover {
    background: var(--surface-hover);
  }

  button[aria-current='true'] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }

  .title {
    font-weight: var(--weight-medium);
  }

  .about {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  time {
    flex: none;
    margin-left: auto;
  }
</style>
