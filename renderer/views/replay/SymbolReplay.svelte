<!-- @component One symbol's history, with its loading, empty and error states. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import HistoryIcon from '@lucide/svelte/icons/history';
  import Waypoints from '@lucide/svelte/icons/waypoints';
  import FilePath from '../../code/FilePath.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesHistory } from '../../repositories/engine-status.svelte';
  import Page from '../../shell/Page.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import type { Replay } from './episodes';
  import Player from './Player.svelte';

  const MOST_EPISODES = 2000;
  const DETAILS = [
    { value: 'commits', label: 'Commits' },
    { value: 'compressed', label: 'Compressed' },
    { value: 'all', label: 'Every save' },
  ] as const;

  interface Props {
    repo: string;
    id: string;
    /** The id of the episode to open on. */
    first: number | undefined;
  }

  let { repo, id, first }: Props = $props();
  let detail = $state<(typeof DETAILS)[number]['value']>('compressed');

  const query: Query<Replay> = new Query(
    () =>
      engine.invoke('get_episode_replay', {
        repo_id: repo,
        symbol: id,
        compress: detail !== 'all',
        include_working_tree: detail !== 'commits',
        limit: MOST_EPISODES,
      }),
    (event) => changesHistory(event, query.data?.repo_id),
  );
  const symbol = $derived(query.data?.symbol);
</script>

<Page title={symbol?.name ?? 'Replay'} about={[repo]}>
  {#snippet trail()}
    <span class="trail muted small">
      <a href={hrefOf('replay', { repo: query.data?.repo_id ?? repo })}>Replay</a><ChevronRight
        size={12}
      />
      {#if symbol}<FilePath path={symbol.file_path} /><ChevronRight size={12} />{/if}
    </span>
  {/snippet}
  {#snippet actions()}
    <Segmented label="Detail" options={DETAILS} bind:value={detail} />
    <Button icon={Waypoints} onclick={() => router.go(symbolHref(repo, symbol?.id ?? id))}>
      Open symbol
    </Button>
  {/snippet}

  <Loaded {query} rows={8}>
    {#snippet children({
      episodes,
      truncated,
      notice,
      window_notice = notice,
      symbol: { id, name, kind, file_path: path },
    })}
      {#if episodes.length > 0}
        <Player
          subject={{ repo, id, name, path, isFile: kind === 'module' }}
          {episodes}
          {first}
          notice={truncated && window_notice}
        />
      {:else}
        <EmptyState
          icon={HistoryIcon}
          title="No {detail === 'commits' ? 'commit has changed' : 'history yet for'} {name}"
          advice="{window_notice ??
            ''} Change it and save: each version shows here at once, committed or not."
        />
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .trail {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
  }

  a:hover {
    color: var(--text);
  }
</style>
