<!-- @component A document's fields, how near it is to the next tier, and how long it has left. -->
<script lang="ts">
  import type { Opened } from '../../../../main/notes';
  import Badge from '../../../components/Badge.svelte';
  import ProgressBar from '../../../components/ProgressBar.svelte';
  import { capitalised, counted, percent, day } from '../../../wording';
  import { timeLeft, typeName } from '../words';

  let { memory }: { memory: Opened } = $props();

  const { promotion, expiry } = $derived(memory);
</script>

<dl class="properties">
  <dt>Type</dt>
  <dd>
    {typeName(memory.type)}
    {#if memory.is_global}<span class="muted">for every repository</span>{/if}
  </dd>
  {#if memory.kind === 'memory'}
    <dt>Tier</dt>
    <dd>
      {capitalised(memory.tier)}
      <span class="muted">at {percent(memory.confidence)} confidence</span>
    </dd>
  {/if}
  {#if promotion}
    <dt>To {promotion.to}</dt>
    <dd class="goals number">
      {#each promotion.goals as { noun, count, needed }, index (noun)}
        <ProgressBar label={capitalised(noun)} share={Math.min(1, count / needed)} />
        <span>{index > 0 ? 'or ' : ''}{count} of {needed} {noun}</span>
      {/each}
      {#if promotion.share === 1}<p class="muted">The next consolidation promotes it.</p>{/if}
    </dd>
  {:else}
    <dt>Used</dt>
    <dd>{memory.access_count === 0 ? 'Never' : counted(memory.access_count, 'time')}</dd>
  {/if}
  {#if !memory.archived}
    <dt>Expiry</dt>
    <dd>
      {#if !expiry}
        None {#if memory.pinned}<span class="muted">while it is pinned</span>{/if}
      {:else if expiry.days_left <= 0}
        Due <span class="muted">at the next consolidation</span>
      {:else}
        {timeLeft(expiry)}
        <span class="muted">as its writer set</span>
      {/if}
    </dd>
  {/if}
  <dt>Written</dt>
  <dd><time datetime={memory.indexed_at}>{day(memory.indexed_at)}</time></dd>
  {#if memory.tags.length > 0}
    <dt>Tags</dt>
    <dd class="tags">
      {#each memory.tags as tag (tag)}<Badge><bdi>{tag}</bdi></Badge>{/each}
    </dd>
  {/if}
</dl>

<style>
  .goals {
    display: grid;
    grid-template-columns: 72px minmax(0, 1fr);
    align-items: center;
    gap: 2px var(--space-2);
  }

  p {
    grid-column: 1 / -1;
  }

  .tags {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }

  bdi {
    max-width: 28ch;
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
