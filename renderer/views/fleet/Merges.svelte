<!-- @component The pairs of branches that will not merge, and why. -->
<script lang="ts">
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import BrokenUses from '../../code/BrokenUses.svelte';
  import Badge from '../../components/Badge.svelte';
  import Heading from '../../components/Heading.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph, changesHistory } from '../../repositories/engine-status.svelte';
  import { counted, folderName } from '../../wording';
  import { changesFleet } from './changes';

  let { repo }: { repo: string } = $props();

  const query = new Query(
    () => engine.invoke('get_merge_forecasts', { repo_id: repo }),
    (event) =>
      changesGraph(event, repo) || changesHistory(event, repo) || changesFleet(event, repo),
  );
  const pairs = $derived(query.failure ? [] : (query.data?.results ?? []));

  function nameOf({ branch, root }: { branch: string | null; root: string | null }): string {
    return branch ?? folderName(root ?? '');
  }
</script>

{#if pairs.length > 0}
  <section class="stack" aria-label="Will not merge">
    <Heading title="Will not merge" count={pairs.length} />
    {#each pairs as pair, index (index)}
      {const title = $derived(`${nameOf(pair.ours)} and ${nameOf(pair.theirs)}`)}
      {const { broken, overlaps } = $derived(pair.theirs)}
      {const conflicts = $derived(overlaps.filter(({ conflict }) => conflict))}
      {const confirmed = $derived(broken.some(({ certainty }) => certainty === 'confirmed'))}
      <article class="framed" aria-label={title}>
        <header>
          <GitMerge size={14} />
          <h3 class="truncate">{title}</h3>
          {#if broken.length > 0}
            <Badge tone={confirmed ? 'danger' : 'warning'}>
              {counted(broken.length, 'broken use')}
            </Badge>
          {/if}
          {#if conflicts.length > 0}
            <Badge tone="warning">{counted(conflicts.length, 'conflict')}</Badge>
          {/if}
        </header>
        {#if broken.length > 0}
          <BrokenUses
            label="Broken on merging {title}"
            uses={broken.map((use) => ({
              ...use,
              root: pair[use.side].root,
              where: nameOf(pair[use.side]),
            }))}
          />
        {/if}
        {#if conflicts.length > 0}
          <p class="small">
            Both change the same lines of {conflicts.map(({ symbol_id }) => symbol_id).join(', ')}.
          </p>
        {/if}
      </article>
    {/each}
  </section>
{/if}

<style>
  article {
    padding: var(--space-2);
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-1) var(--space-2);
  }

  h3 {
    font-weight: var(--weight-strong);
  }

  p {
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-6);
    color: var(--text-secondary);
    overflow-wrap: anywhere;
  }
</style>
