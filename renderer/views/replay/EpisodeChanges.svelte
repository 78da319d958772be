<!-- @component Each symbol that an episode changed, with its diff and the way to its own replay. -->
<script lang="ts">
  import Diff from '../../code/Diff.svelte';
  import { replayHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { counted } from '../../wording';

  const PAGE = 20;
  const TONES = { added: 'good', removed: 'danger', renamed: 'neutral', moved: 'neutral' } as const;

  let { repo, episodeId }: { repo: string; episodeId: number } = $props();

  let limit = $derived(episodeId ? PAGE : 0);
  const query = new Query(() =>
    engine.invoke('get_episode_changes', { repo_id: repo, episode_id: episodeId, limit }),
  );
</script>

{#key query.data?.episode_id}
  <div class="changes">
    <Loaded {query} rows={6}>
      {#snippet children({ results, total, episode_id })}
        {#each results as { symbol, change, diff } (symbol.id)}
          <div class="symbol">
            <SymbolRow
              {symbol}
              place={symbol.kind === 'module' ? 'top level' : symbol.file_path}
              href={replayHref(repo, symbol.id, episode_id)}
              title="Replay its history"
            >
              {#if change !== 'changed'}<Badge tone={TONES[change]}>{change}</Badge>{/if}
            </SymbolRow>
          </div>
          {#if diff}<Diff
              {diff}
              path={symbol.file_path}
              label="Changes to {symbol.id}"
              numbered={symbol.kind !== 'module'}
            />{/if}
        {:else}
          <p class="muted">
            No symbol changed: this is a merge, or about comments, layout or files that are not
            code.
          </p>
        {/each}
        {#if results.length < total}
          <Button variant="quiet" onclick={() => (limit += PAGE)}>
            {counted(total - results.length, 'more symbol')}
          </Button>
        {/if}
      {/snippet}
    </Loaded>
  </div>
{/key}

<style>
  .changes {
    overflow: hidden auto;
  }

  .symbol {
    position: sticky;
    top: 0;
    margin-top: -1px;
    padding: 2px var(--space-2);
    border-block: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  p {
    padding: var(--space-4);
  }
</style>
