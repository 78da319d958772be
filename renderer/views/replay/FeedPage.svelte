<!-- @component All that has happened in one repository, newest first. -->
<script lang="ts">
  import HistoryIcon from '@lucide/svelte/icons/history';
  import type { CairnEvent } from '../../../main/platform/events';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesHistory } from '../../repositories/engine-status.svelte';
  import type { Scope } from '../../repositories/scope.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import Activity from './Activity.svelte';
  import type { Feed } from './episodes';
  import FeedPanes from './FeedPanes.svelte';

  const PAGE = 300;
  const FILTERS = [
    { value: 'all', label: 'All' },
    { value: 'commit', label: 'Commits' },
    { value: 'working_tree', label: 'Saves' },
  ] as const;

  let { scope }: { scope: Scope } = $props();

  const repo = $derived(scope.repo);

  let filter = $state<(typeof FILTERS)[number]['value']>('all');
  let period = $state.raw<{ from: string; to: string }>();
  let limit = $state(PAGE);

  const query: Query<Feed> = new Query(
    () => {
      const kind = filter === 'all' ? undefined : filter;
      return engine.invoke('list_episodes', { repo_id: repo, kind, limit, ...period });
    },
    (event) => changesHistory(event, query.data?.repo_id) || isReadingCommits(event),
  );

  // A link may name an episode that is further back than the list goes yet.
  $effect(() => {
    const wanted = Number(router.route.params.episode);
    const listed = query.data?.results ?? [];
    if (!wanted || filter !== 'all' || period || listed.length < limit) return;
    if (!listed.some(({ episode_id }) => episode_id === wanted)) limit *= 2;
  });

  function isReadingCommits(event: CairnEvent): boolean {
    if (event.event !== 'job_updated') return false;
    return event.stages.some(({ name, done, total }) => name === 'history' && done < total);
  }
</script>

<Page title="Replay" {scope}>
  {#snippet actions()}
    {#if period}<Button onclick={() => (period = undefined)}>Clear period</Button>{/if}

    <Segmented label="Show" options={FILTERS} bind:value={filter} />
  {/snippet}

  <Loaded {query} rows={10}>
    {#snippet children(feed)}
      {#if feed.activity.length === 0}
        <EmptyState
          icon={HistoryIcon}
          title="Nothing has happened in {feed.repo_id} yet"
          advice="Save a change to a function, or commit. Each shows here at once, and so do the attempts that never reach git."
        />
      {:else}
        <div>
          <Activity activity={feed.activity} bind:period />
          <FeedPanes {repo} {feed} onmore={() => (limit += PAGE)} />
        </div>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  div {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
</style>
