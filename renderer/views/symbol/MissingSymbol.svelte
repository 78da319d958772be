<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import type { CodeSymbol } from '../../../main/code';
  import BrokenNow from '../../code/BrokenNow.svelte';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import type { Failure } from '../../engine/failure';
  import { overlay } from '../../shell/overlay.svelte';
  import Suggestions from './Suggestions.svelte';

  interface Props {
    repo: string;
    id: string;
    failure: Failure;
  }

  let { repo, id, failure }: Props = $props();

  const near = $derived((failure.body.suggestions ?? []) as CodeSymbol[]);
</script>

<EmptyState
  icon={SearchX}
  title="This symbol is not in the graph"
  advice="{id} may have been renamed, moved or deleted. If it comes back, so does this view."
>
  <Button onclick={() => (overlay.open = 'palette')}>Find a symbol</Button>
  <div><BrokenNow {repo} symbol={id} /></div>
  <Suggestions title="Similar names" symbols={near.map((symbol) => ({ repo, symbol }))} />
</EmptyState>

<style>
  div {
    width: 100%;
    text-align: left;
  }

  div:empty {
    display: none;
  }
</style>
