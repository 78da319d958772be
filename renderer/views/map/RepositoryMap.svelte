<!-- @component The Map of one repository: its settings, and its loading, empty and error states. -->
<script lang="ts">
  import MapIcon from '@lucide/svelte/icons/map';
  import { untrack } from 'svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import ErrorState from '../../components/ErrorState.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import type { Scope } from '../../repositories/scope.svelte';
  import Page from '../../shell/Page.svelte';
  import { Atlas } from './atlas.svelte';
  import Explorer from './Explorer.svelte';
  import MapSkeleton from './MapSkeleton.svelte';

  let { scope }: { scope: Scope } = $props();

  const repo = $derived(scope.repo);

  const COLOURS = [
    { value: 'community', label: 'Community' },
    { value: 'churn', label: 'Churn' },
    { value: 'agent', label: 'Agent' },
  ] as const;
  const FILTERS = [
    { value: 'source', label: 'Source' },
    { value: 'all', label: 'With tests' },
  ] as const;

  let colour = $state<(typeof COLOURS)[number]['value']>('community');
  let filter = $state<(typeof FILTERS)[number]['value']>('source');

  const atlas = new Atlas(
    untrack(() => repo),
    () => filter === 'all',
  );
  const { data, failure } = $derived(atlas.query);
</script>

<Page title="Map" {scope}>
  {#snippet actions()}
    <div class="setting small muted">
      Show <Segmented label="Show" options={FILTERS} bind:value={filter} />
    </div>
    <div class="setting small muted">
      Colour <Segmented label="Colour by" options={COLOURS} bind:value={colour} />
    </div>
  {/snippet}

  {#if failure}
    <ErrorState {failure} retry={atlas.query.refresh} />
  {:else if !data || (data.partial && data.scene.places.length === 0)}
    <MapSkeleton activity={data ? `Indexing ${repo}` : 'Drawing the map'} />
  {:else if data.scene.places.length === 0}
    <EmptyState
      icon={MapIcon}
      title="No symbols in {repo}"
      advice="The map appears when the folder has source files that define something. Home lists the files that were skipped."
    />
  {:else}
    <Explorer
      {atlas}
      scene={data.scene}
      showsChurn={colour === 'churn'}
      showsAgents={colour === 'agent'}
    />
  {/if}
</Page>

<style>
  .setting {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-left: var(--space-1);
    padding-left: var(--space-3);
    border-left: 1px solid var(--border);
  }
</style>
