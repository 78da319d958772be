<!--
@component A list of any length that keeps only the visible rows in the page. It is one tab stop:
each row puts the `tabindex` that it is given on one element, and the arrow keys move between them.
-->
<script lang="ts" generics="Item">
  import { tick, type Snippet } from 'svelte';
  import { rowAfterKey, rowsIn, visibleRows } from './visible-rows';

  interface Props {
    label: string;
    items: readonly Item[];
    rowHeight: number;
    row: Snippet<[item: Item, tabindex: 0 | -1, index: number]>;
    /** Without it, the list may be as tall as its parent. */
    maxRows?: number;
    scrollTop?: number;
  }

  const SPARE_ROWS = 6;

  let { label, items, rowHeight, row, maxRows, scrollTop = $bindable(0) }: Props = $props();

  let scroller: HTMLElement;
  let height = $state(0);
  let lastFocused = $state(0);

  const current = $derived(Math.min(lastFocused, items.length - 1));
  const shown = $derived.by(() => {
    const rows = rowsIn(visibleRows({ scrollTop, height }, rowHeight, items.length, SPARE_ROWS));
    // The current row stays in the page, so that scrolling away from it does not lose the focus.
    if (current >= 0 && !rows.includes(current)) rows.push(current);
    return rows.sort((a, b) => a - b);
  });

  export async function focusRow(index = current) {
    lastFocused = index;
    await tick();
    const target = scroller.querySelector<HTMLElement>('[tabindex="0"]');
    target?.focus({ preventScroll: true });
    target?.closest('li')?.scrollIntoView({ block: 'nearest' });
  }

  /** Makes a row the current one and scrolls to it. The focus follows only from within the list. */
  export function revealRow(index: number) {
    if (scroller.contains(document.activeElement)) return void focusRow(index);
    lastFocused = index;
    const row = () => scroller?.querySelector('[tabindex="0"]')?.closest('li');
    void tick().then(() => row()?.scrollIntoView({ block: 'nearest' }));
  }

  function moveByKey(event: KeyboardEvent) {
    const target = rowAfterKey(event.key, current, items.length, Math.floor(height / rowHeight));
    if (target === undefined) return;
    event.preventDefault();
    void focusRow(target);
  }
</script>

<div
  role="presentation"
  style:max-height={maxRows ? `${maxRows * rowHeight}px` : '100%'}
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={() => (scrollTop = scroller.scrollTop)}
  onkeydown={moveByKey}
>
  <ul aria-label={label} style:height="{items.length * rowHeight}px">
    {#each shown as index (index)}
      {const item = $derived(items[index])}
      <li
        aria-posinset={index + 1}
        aria-setsize={items.length}
        style:top="{index * rowHeight}px"
        style:height="{rowHeight}px"
        onfocusin={() => (lastFocused = index)}
      >
        {#if item !== undefined}{@render row(item, index === current ? 0 : -1, index)}{/if}
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    min-height: 0;
    overflow: hidden auto;
  }

  ul {
    position: relative;
  }

  li {
    position: absolute;
    inset-inline: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  li :global(:focus-visible) {
    outline-offset: -2px;
  }
</style>
