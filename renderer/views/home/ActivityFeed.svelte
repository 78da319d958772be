<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import EmptyState from '../../components/EmptyState.svelte';
  import Heading from '../../components/Heading.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph } from '../../repositories/engine-status.svelte';
  import ActivityEntry from './ActivityEntry.svelte';

  const activity = new Query(
    () => engine.invoke('list_recent_activity', {}),
    (event) => changesGraph(event),
  );
</script>

<section aria-label="Recent activity">
  <PanelBar><Heading title="Recent activity" /></PanelBar>
  <div>
    <Loaded query={activity}>
      {#snippet children({ results })}
        {#each results as entry (entry.id)}
          <ActivityEntry {entry} />
        {:else}
          <EmptyState
            icon={History}
            title="Nothing yet"
            advice="Save a file, and the symbols that it changed appear here."
          />
        {/each}
      {/snippet}
    </Loaded>
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    border-left: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  div {
    flex: 1;
    overflow: hidden auto;
  }
</style>
