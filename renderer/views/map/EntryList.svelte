<!-- @component Rows that light their places on the map while they are pointed at or focused. -->
<script lang="ts">
  import KindGlyph from '../../code/KindGlyph.svelte';
  import { colourOfHue } from '../../components/appearance';
  import Swatch from '../../components/Swatch.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { counted, figure } from '../../wording';
  import type { Entry } from './entries';
  import type { Exploration } from './exploration.svelte';

  interface Props {
    label: string;
    entries: Entry[];
    pending?: boolean;
    exploration: Exploration;
    choose: (entry: Entry) => void;
  }

  let { label, entries, pending = false, exploration, choose }: Props = $props();

  let frame: HTMLElement;
  let list = $state<{ focusRow(index: number): Promise<void> }>();

  /** The frame holds the focus until rows have loaded, and an arrow key then moves to them. */
  export function focus() {
    frame.focus();
  }

  function press(event: KeyboardEvent) {
    if (event.key === 'Escape') {
      exploration.leave();
      focus();
    } else if (event.key === 'ArrowDown' && event.target === frame) {
      event.preventDefault();
      void list?.focusRow(0);
    }
  }
</script>

<div role="presentation" tabindex="-1" bind:this={frame} onkeydown={press}>
  {#key exploration.address}
    <VirtualList bind:this={list} {label} items={entries} rowHeight={26}>
      {#snippet row(entry, tabindex)}
        <button
          class="list-row"
          {tabindex}
          onclick={() => choose(entry)}
          onpointermove={() => (exploration.pointedAt = entry.address)}
          onpointerleave={() => (exploration.pointedAt = undefined)}
          onfocus={() => (exploration.pointedAt = entry.address)}
          onblur={() => (exploration.pointedAt = undefined)}
        >
          {#if entry.kind}
            <KindGlyph kind={entry.kind} />
          {:else}
            <Swatch colour="var(--swatch, {colourOfHue(entry.hue ?? 0)})" />
          {/if}
          <span class="name truncate" title={entry.name}>{entry.name}</span>
          {#if entry.note}<span class="note muted small truncate">{entry.note}</span>{/if}
          {#if entry.count}
            <span
              class="count muted small number"
              title={counted(entry.count.value, entry.count.unit)}
            >
              {figure(entry.count.value)}
            </span>
          {/if}
        </button>
      {/snippet}
    </VirtualList>
  {/key}
  {#if entries.length === 0 && !pending}<p class="muted small">No {label.toLowerCase()}.</p>{/if}
</div>

<style>
  div {
    flex: 1;
    min-height: 0;
    padding: 0 var(--space-1);
    outline: none;
  }

  .count {
    margin-left: auto;
  }

  .note {
    flex: 1;
  }

  p {
    padding: var(--space-1) var(--space-2);
  }
</style>
