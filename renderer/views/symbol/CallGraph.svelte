<script lang="ts">
  import type { CodeSymbol } from '../../../main/code';
  import SymbolName from '../../code/SymbolName.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import GraphSide from './GraphSide.svelte';
  import type { Neighbour, Side } from './neighbourhood';

  interface Props {
    symbol: CodeSymbol;
    incoming: Side;
    outgoing: Side;
    /** The neighbour under the pointer or with the focus. */
    pointedAt?: Neighbour;
  }

  let { symbol, incoming, outgoing, pointedAt = $bindable() }: Props = $props();

  let left: GraphSide;
  let centre: HTMLElement;
  let right: GraphSide;

  const crossOver = keyHandler(SHORTCUTS.columns, {
    left: () => left.focus(),
    right: () => right.focus(),
  });

  export function focus() {
    centre.focus({ preventScroll: true });
  }
</script>

<div class="graph" role="presentation" onkeydown={crossOver}>
  <GraphSide side={incoming} direction="incoming" bind:pointedAt bind:this={left} />
  <div
    class="centre"
    role="group"
    aria-label={symbol.qualified_name}
    tabindex="-1"
    bind:this={centre}
  >
    <SymbolName {symbol} />
    {#if symbol.signature}<p class="code muted" title={symbol.signature}>{symbol.signature}</p>{/if}
  </div>
  <GraphSide side={outgoing} direction="outgoing" bind:pointedAt bind:this={right} />
</div>

<style>
  .graph {
    --side-heading: 32px;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(180px, 21%, 340px) minmax(0, 1fr);
    min-height: 0;
    padding: 0 var(--space-1);
  }

  .centre {
    --name-size: var(--size-text);
    align-self: center;
    margin-top: var(--side-heading);
    padding: 10px var(--space-3);
    border: 1px solid var(--accent);
    border-radius: var(--radius);
    outline: none;
    background: var(--surface-raised);
    box-shadow: 0 0 0 3px var(--accent-wash);
    font-weight: var(--weight-strong);
  }

  .centre:focus-visible {
    box-shadow:
      0 0 0 1px var(--accent),
      0 0 0 4px var(--accent-wash);
  }

  p {
    display: -webkit-box;
    margin-top: var(--space-1);
    overflow: hidden;
    font-size: var(--size-tiny);
    font-weight: normal;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
