<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import type { CairnEvent } from '../../../main/platform/events';
  import EmptyState from '../../components/EmptyState.svelte';
  import Heading from '../../components/Heading.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import {
    changesGraph,
    changesHistory,
    useEngineStatus,
  } from '../../repositories/engine-status.svelte';
  import ActivityEntry from './ActivityEntry.svelte';
  import { entriesOf } from './entries';

  const status = useEngineStatus();

  const activity = new Query(
    () =>
      Promise.all([
        engine.invoke('list_latest_episodes', { repo_ids: status.repositoryIds }),
        engine.invoke('list_recent_activity', {}),
      ]),
    (event) => changesGraph(event) || changesHistory(event, undefined) || endsJob(event),
  );

  /** Past commits are read by a job, which does not announce each. */
  function endsJob(event: CairnEvent): boolean {
    return event.event === 'job_updated' && event.status === 'done';
  }
</script>

<section aria-label="Recent activity">
  <PanelBar><Heading title="Recent activity" /></PanelBar>
  <div>
    <Loaded query={activity}>
      {#snippet children([episodes, others])}
        {#each entriesOf(episodes.results, others.results, status.repositories) as entry (entry.key)}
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
