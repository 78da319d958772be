<!-- @component One item: what it shows, and the choices that settle it. -->
<script lang="ts">
  import type { InboxEntry } from '../../../main/platform/inbox/items';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Key from '../../components/Key.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Prose from '../../components/Prose.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph } from '../../repositories/engine-status.svelte';
  import { moment } from '../../wording';
  import Blocks from './Blocks.svelte';
  import Choices from './Choices.svelte';

  interface Props {
    entry: InboxEntry;
    onsettled: (entry: InboxEntry) => void;
    onundo: (entry: InboxEntry) => void;
  }

  let { entry, onsettled, onundo }: Props = $props();

  const item_id = $derived(entry.item_id);
  const query = new Query(
    () => engine.invoke('get_inbox_item', { item_id }),
    (event) => (event.event === 'inbox_changed' ? event.item_id === item_id : changesGraph(event)),
  );
</script>

<article aria-label={entry.label}>
  <!-- The keyboard can scroll only what it can focus. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="body" role="group" aria-label="Details" tabindex="0">
    <header>
      <p class="about muted small">
        <Badge>{entry.label}</Badge>
        {#if entry.blocking && entry.status === 'open'}
          <Badge tone="warning">An agent is waiting</Badge>
        {/if}
        <span class="truncate">
          {[entry.repo_id, moment(entry.created_at)].filter(Boolean).join(' · ')}
        </span>
      </p>
      <h2 dir="auto"><Prose text={entry.title} /></h2>
    </header>
    {#if entry.status === 'settled'}
      <p>{entry.outcome}</p>
      {#if entry.can_undo}
        <div><Button onclick={() => onundo(entry)}>Undo <Key name="U" /></Button></div>
      {/if}
    {:else}
      <Loaded {query}>
        {#snippet children({ blocks })}<Blocks {blocks} repo={entry.repo_id} />{/snippet}
      </Loaded>
    {/if}
  </div>
  {#if query.data?.actions.length}
    <Choices itemId={item_id} actions={query.data.actions} {onsettled} />
  {/if}
</article>

<style>
  article {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-4);
    padding: var(--space-5);
    overflow: auto;
    overflow-wrap: anywhere;
    outline-offset: -2px;
  }

  .about {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-bottom: var(--space-2);
  }

  h2 {
    font-size: var(--size-heading);
    font-weight: var(--weight-strong);
  }

  h2 :global(code) {
    font-size: 0.95em;
  }
</style>
