<!-- @component The graph's two sides as one list, with whole paths and certainty in words. -->
<script lang="ts">
  import Waypoints from '@lucide/svelte/icons/waypoints';
  import type { EdgeKind } from '../../../main/code';
  import FilePath from '../../code/FilePath.svelte';
  import SymbolName from '../../code/SymbolName.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import type { Side } from './neighbourhood';
  import { emptySideText } from './side-wording';

  /** What a row is to the symbol in view, on the incoming side and on the outgoing one. */
  const ROLES: Record<EdgeKind, [incoming: string, outgoing: string]> = {
    calls: ['Caller', 'Callee'],
    references: ['Refers to it', 'Referred to'],
    reads: ['Reads it', 'Read'],
    writes: ['Writes it', 'Written'],
    imports: ['Importer', 'Import'],
    extends: ['Subtype', 'Supertype'],
    implements: ['Implementer', 'Interface'],
    overrides: ['Override', 'Overridden'],
    uses_type: ['Uses the type', 'Type'],
    contains: ['Owner', 'Member'],
  };

  interface Props {
    incoming: Side;
    outgoing: Side;
  }

  let { incoming, outgoing }: Props = $props();

  const sides = $derived([incoming, outgoing]);
  const rows = $derived(
    sides.flatMap(({ neighbours }, side) => {
      return neighbours.map((neighbour) => ({ ...neighbour, role: ROLES[neighbour.edge][side] }));
    }),
  );

  let list = $state<VirtualList<(typeof rows)[number]>>();

  export function focus() {
    void list?.focusRow();
  }
</script>

{#if rows.length === 0}
  <EmptyState
    icon={Waypoints}
    title="Nothing to list"
    advice={sides.map((side) => `${side.title}: ${emptySideText(side).toLowerCase()}.`).join(' ')}
  />
{:else}
  <VirtualList
    label="{incoming.title} and {outgoing.title}"
    items={rows}
    rowHeight={28}
    bind:this={list}
  >
    {#snippet row({ symbol, href, line, possible, role }, tabindex)}
      <a class="small" {href} {tabindex}>
        <span class="muted">{role}</span>
        <SymbolName {symbol} />
        <span class="place muted"><FilePath path={symbol.file_path} {line} /></span>
        <span class="muted">{possible ? 'Possible' : 'Confirmed'}</span>
      </a>
    {/snippet}
  </VirtualList>
{/if}

<style>
  a {
    display: grid;
    grid-template-columns: 80px minmax(0, 1fr) minmax(0, 1fr) 68px;
    align-items: center;
    gap: var(--space-4);
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  a:hover {
    background: var(--surface-hover);
  }

  .place {
    display: flex;
  }
</style>
