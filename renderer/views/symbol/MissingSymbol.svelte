<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import type { CodeSymbol } from '../../../main/code';
  import { brokenNow } from '../../code/broken-now';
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

  const breaks = brokenNow(
    () => [repo],
    () => id,
  );
  const near = $derived((failure.body.suggestions ?? []) as CodeSymbol[]);
</script>

<EmptyState
  icon={SearchX}
  title="This symbol is not in the graph"
  advice="{id} may have been renamed, moved or deleted. If it comes back, so does this view."
>
  <Button onclick={() => (overlay.open = 'palette')}>Find a symbol</Button>
  <div><BrokenNow uses={breaks.data ?? []} /></div>
  <Suggestions title="Similar names" symbols={near.map((symbol) => ({ repo, symbol }))} />
</EmptyState>

<style>
  div {
    flex: none;
    width: 100%;
    margin-top: var(--space-4);
    overflow: clip;
    border-radius: var(--radius-large);
    text-align: left;
  }

  div:empty {
    display: none;
  }
</style>
