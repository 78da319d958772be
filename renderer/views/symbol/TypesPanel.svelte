<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import type { RelatedSymbol, SymbolContext } from '../../../main/code';
  import EmptyState from '../../components/EmptyState.svelte';
  import RelatedList from './RelatedList.svelte';

  type Group = [title: string, edge: RelatedSymbol['edge'], direction: RelatedSymbol['direction']];

  const HIERARCHY: Group[] = [
    ['Extends', 'extends', 'outgoing'],
    ['Implements', 'implements', 'outgoing'],
    ['Overrides', 'overrides', 'outgoing'],
    ['Extended by', 'extends', 'incoming'],
    ['Implemented by', 'implements', 'incoming'],
    ['Overridden by', 'overrides', 'incoming'],
  ];

  interface Props {
    repo: string;
    context: SymbolContext;
  }

  let { repo, context }: Props = $props();
  const { hierarchy, types, type_usages, totals } = $derived(context);
</script>

{#each HIERARCHY as [title, edge, direction] (title)}
  {const symbols = $derived(
    hierarchy.filter((each) => each.edge === edge && each.direction === direction),
  )}
  <RelatedList {title} {repo} {symbols} open />
{/each}
<RelatedList title="Uses types" {repo} symbols={types} total={totals.types} open />
<RelatedList title="Used as a type by" {repo} symbols={type_usages} total={totals.type_usages} />

{#if totals.hierarchy + totals.types + totals.type_usages === 0}
  <EmptyState
    icon={Network}
    title="No hierarchy or types"
    advice="No supertype, subtype, override or named type is known for it."
  />
{/if}
