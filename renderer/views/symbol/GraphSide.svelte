<!-- @component One column of the graph, with a link drawn for each neighbour that is in sight. -->
<script lang="ts">
  import { linkHorizontal } from 'd3';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import Heading from '../../components/Heading.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { rowsIn, visibleRows } from '../../components/visible-rows';
  import { fileNameOf } from '../../wording';
  import type { Neighbour, Side } from './neighbourhood';
  import { emptySideText, sideRemark } from './side-wording';

  const ROW_HEIGHT = 30;
  /** In a narrower column few places would fit, and those that did would look ragged. */
  const ROOM_FOR_PLACES = 320;
  const ARROW = 5;
  const curve = linkHorizontal();

  interface Props {
    side: Side;
    direction: 'incoming' | 'outgoing';
    pointedAt?: Neighbour;
  }

  let { side, direction, pointedAt = $bindable() }: Props = $props();

  let list = $state<VirtualList<Neighbour>>();
  let scrollTop = $state(0);
  let columnWidth = $state(0);
  let width = $state(0);
  let height = $state(0);

  const { neighbours } = $derived(side);
  const isRoomy = $derived(columnWidth >= ROOM_FOR_PLACES);
  /** The room above a column that is too short to scroll. */
  const centring = $derived(Math.max(0, (height - (neighbours.length || 1) * ROW_HEIGHT) / 2));
  const links = $derived.by(() => {
    const rows = rowsIn(visibleRows({ scrollTop, height }, ROW_HEIGHT, neighbours.length));
    return rows
      .map((row) => ({ row, y: centring + (row + 0.5) * ROW_HEIGHT - scrollTop }))
      .filter(({ y }) => y >= 0 && y <= height)
      .map(({ row, y }) => ({ row, neighbour: neighbours[row], ...shapesTo(y) }));
  });

  /** Every link runs from left to right, as the call does. */
  function shapesTo(y: number) {
    const [from, to] = direction === 'incoming' ? [y, height / 2] : [height / 2, y];
    return {
      line: curve({ source: [0, from], target: [width - ARROW, to] }),
      arrow: `M${width},${to}l${-ARROW - 1},-3.5v7z`,
    };
  }

  export function focus() {
    void list?.focusRow();
  }
</script>

<div class={['side', direction]}>
  <header style:translate="0 {Math.round(centring)}px">
    <Heading title={side.title} count={side.total} />
    <span class="muted small number truncate">{sideRemark(side)}</span>
  </header>

  <div class={['column', { scrolled: scrollTop > 0 }]} bind:clientWidth={columnWidth}>
    {#if neighbours.length === 0}
      <p class="muted small truncate">{emptySideText(side)}</p>
    {:else}
      <VirtualList
        label={side.title}
        items={neighbours}
        rowHeight={ROW_HEIGHT}
        bind:scrollTop
        bind:this={list}
      >
        {#snippet row(neighbour, tabindex)}
          {const { symbol, href, line, possible } = $derived(neighbour)}
          <div class={['node', { possible }]}>
            <SymbolRow
              {symbol}
              {href}
              {tabindex}
              place={isRoomy ? `${fileNameOf(symbol.file_path)}:${line}` : ''}
              title="{symbol.file_path}:{line}"
              onpointermove={() => (pointedAt = neighbour)}
              onpointerleave={() => (pointedAt = undefined)}
              onfocus={() => (pointedAt = neighbour)}
              onblur={() => (pointedAt = undefined)}
            >
              {#if possible}<span class="visually-hidden">possible</span>{/if}
            </SymbolRow>
          </div>
        {/snippet}
      </VirtualList>
    {/if}
  </div>

  <div class="links" bind:clientWidth={width} bind:clientHeight={height}>
    <svg aria-hidden="true">
      {#each links as { row, neighbour, line, arrow } (row)}
        <g class={{ possible: neighbour?.possible, lit: neighbour === pointedAt }}>
          <path class="line" d={line} />
          <path class="arrow" d={arrow} />
        </g>
      {/each}
    </svg>
  </div>
</div>

<style>
  .side {
    --links: clamp(44px, 10cqw - 40px, 120px);
    display: grid;
    grid-template-rows: var(--side-heading) minmax(0, 1fr);
    max-width: 620px;
    width: 100%;
  }

  .incoming {
    grid-template-areas: 'heading heading' 'column links';
    grid-template-columns: minmax(0, 1fr) var(--links);
    justify-self: end;
  }

  .outgoing {
    grid-template-areas: '. heading' 'links column';
    grid-template-columns: var(--links) minmax(0, 1fr);
  }

  header {
    display: flex;
    grid-area: heading;
    align-items: center;
    gap: var(--space-1);
  }

  .incoming header {
    padding-left: var(--space-3);
  }

  .column {
    display: flex;
    flex-direction: column;
    grid-area: column;
    justify-content: center;
  }

  .scrolled {
    box-shadow: 0 -1px var(--border-strong);
  }

  .column > :global(div) {
    scrollbar-gutter: stable;
  }

  /* The scroll bar goes on the outer edge, where it does not cut the links. */
  .incoming .column > :global(div) {
    direction: rtl;
  }

  .node {
    position: relative;
    margin: 1px 2px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface-raised);
    direction: ltr;
  }

  .incoming .node {
    margin-right: 0;
  }

  .outgoing .node {
    margin-left: 0;
  }

  .node.possible {
    border-style: dashed;
    border-color: color-mix(in srgb, var(--stroke) 70%, transparent);
    background: none;
  }

  p {
    line-height: 30px;
  }

  .incoming p {
    padding-left: var(--space-3);
  }

  .links {
    position: relative;
    grid-area: links;
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    color: var(--stroke);
  }

  .line {
    fill: none;
    stroke: currentColor;
  }

  .arrow {
    fill: currentColor;
  }

  .possible .line {
    stroke-dasharray: 3 3;
  }

  .lit {
    color: var(--accent);
    stroke-width: 2;
  }
</style>
