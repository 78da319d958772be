<!-- @component A repository's episodes, beside what the chosen one changed. -->
<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import AgentLink from '../../agents/AgentLink.svelte';
  import { KINDS } from '../../code/hints';
  import { episodeHref } from '../../code/symbol-links';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted } from '../../wording';
  import EpisodeChanges from './EpisodeChanges.svelte';
  import EpisodeHeader from './EpisodeHeader.svelte';
  import EpisodeRow from './EpisodeRow.svelte';
  import { feedTitleOf, ROW_HEIGHT, type Feed } from './episodes';

  interface Props {
    repo: string;
    feed: Feed;
    onmore: () => void;
  }

  let { repo, feed, onmore }: Props = $props();

  /** Until one is chosen the newest change is on show, so that the view follows the work. */
  const chosenId = $derived(Number(router.route.params.episode));
  const { results, total } = $derived(feed);
  const chosen = $derived(
    results.find(({ episode_id }) => episode_id === chosenId) ??
      results.find(({ changes_total }) => changes_total > 0) ??
      results[0],
  );

  let list = $state<{ revealRow(index: number): void }>();
  const position = $derived(results.findIndex(({ episode_id }) => episode_id === chosenId));

  $effect(() => {
    if (position >= 0) list?.revealRow(position);
  });
</script>

{#if chosen}
  <div class="panes">
    <section class="list">
      <VirtualList bind:this={list} label="Episodes" items={results} rowHeight={ROW_HEIGHT}>
        {#snippet row(episode, tabindex)}
          <EpisodeRow
            look={KINDS[episode.kind]}
            title={feedTitleOf(episode)}
            timestamp={episode.timestamp}
            manner={episode.changes_total === 0 ? 'muted' : episode.message ? undefined : 'code'}
            current={episode === chosen}
            {tabindex}
            onchoose={() => router.replace(episodeHref(repo, episode.episode_id))}
          >
            {#if episode.agent_id}<AgentLink agent={episode.agent_id} {repo} tabindex={-1} />{/if}
          </EpisodeRow>
        {/snippet}
      </VirtualList>
      {#if results.length < total}
        <Button variant="quiet" onclick={onmore}>
          {counted(total - results.length, 'earlier episode')}
        </Button>
      {/if}
    </section>
    <section aria-label="Episode">
      <EpisodeHeader
        {repo}
        look={KINDS[chosen.kind]}
        title={feedTitleOf(chosen)}
        episode={chosen}
      />
      <EpisodeChanges {repo} episodeId={chosen.episode_id} />
    </section>
  </div>
{:else}
  <EmptyState
    icon={ListFilter}
    title="No such episodes"
    advice="Pick another period in the chart, or show all kinds of episode."
  />
{/if}

<style>
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(280px, 38%, 520px) minmax(0, 1fr);
  }

  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  .list {
    grid-template-rows: minmax(0, 1fr) auto;
    border-right: 1px solid var(--border);
  }
</style>
