<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import HistoryIcon from '@lucide/svelte/icons/history';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import FilePath from '../../code/FilePath.svelte';
  import { noteOpened } from '../../code/recent-symbols';
  import { replayHref, symbolHref } from '../../code/symbol-links';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph, changesHistory } from '../../repositories/engine-status.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import MissingSymbol from './MissingSymbol.svelte';
  import { loadNeighbourhood, type Neighbourhood } from './neighbourhood';
  import SymbolPanes from './SymbolPanes.svelte';

  interface Props {
    repo: string;
    id: string;
    /** The line that the link here pointed at. */
    line?: number;
  }

  let { repo, id, line }: Props = $props();

  const query: Query<Neighbourhood> = new Query(
    () => loadNeighbourhood(engine.invoke, repo, id),
    (event) => {
      const repoId = query.failure ? undefined : query.data?.context.repo_id;
      return (
        changesGraph(event, repoId) ||
        changesHistory(event, repoId) ||
        event.event === 'anchors_changed'
      );
    },
  );
  const shown = $derived(query.failure ? undefined : query.data);
  const symbol = $derived(shown?.context.symbol);

  $effect(() => {
    if (shown && symbol) noteOpened(shown.repo, symbol.id);
  });

  function openInEditor() {
    if (!symbol) return;
    const place = { repo_id: repo, file_path: symbol.file_path, line: line ?? symbol.start_line };
    void attempt(() => engine.openInEditor(place));
  }
</script>

{#snippet separator()}<span class="separator muted"><ChevronRight size={12} /></span>{/snippet}

<Page title={symbol?.name ?? 'Symbol'} about={[repo]}>
  {#snippet trail()}
    {#if shown && symbol}
      {const { parent, repo_id } = $derived(shown.context)}
      <a
        class="crumb short truncate"
        href={hrefOf('map', { repo: repo_id, file: symbol.file_path })}
        title="Show its file on the Map"
      >
        {repo_id}
      </a>
      {@render separator()}
      {#if symbol.kind !== 'module'}
        <a class="crumb path" href={symbolHref(shown.repo, symbol.file_path)}>
          <FilePath path={symbol.file_path} />
        </a>
        {@render separator()}
      {/if}
      {#if parent}
        <a class="crumb short truncate" href={symbolHref(shown.repo, parent.id)}>{parent.name}</a>
        {@render separator()}
      {/if}
    {/if}
  {/snippet}
  {#snippet actions()}
    <Button icon={HistoryIcon} onclick={() => router.go(replayHref(repo, symbol?.id ?? id))}>
      Replay
    </Button>
    <Button icon={SquareArrowOutUpRight} disabled={!symbol} onclick={openInEditor}>
      Open in editor
    </Button>
  {/snippet}

  <!-- A missing folder is not found either, but only a search of the graph has suggestions. -->
  {#if query.failure?.code === 'not_found' && query.failure.body.suggestions}
    <MissingSymbol {repo} {id} failure={query.failure} />
  {:else if query.failure?.code === 'not_indexed'}
    <EmptyState
      icon={FolderX}
      title="This repository is not indexed"
      advice="{repo} may have been removed. Add its folder, and this symbol can be opened again."
    >
      <Button onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
    </EmptyState>
  {:else}
    <Loaded {query} rows={8}>
      {#snippet children(neighbourhood)}
        <SymbolPanes {neighbourhood} line={query.pending ? undefined : line} />
      {/snippet}
    </Loaded>
  {/if}
</Page>

<style>
  .crumb {
    color: var(--text-muted);
    font-size: var(--size-small);
  }

  a:hover {
    color: var(--text);
  }

  .short {
    flex: none;
    max-width: 16%;
  }

  .path {
    display: flex;
    min-width: 0;
  }

  .separator {
    display: flex;
    margin: 0 -4px;
  }
</style>
