<script lang="ts">
  import type { InboxEntry } from '../../../main/platform/inbox/items';
  import StatusDot from '../../components/StatusDot.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { moment } from '../../wording';

  interface Props {
    entries: InboxEntry[];
    current: InboxEntry;
    onselect: (entry: InboxEntry) => void;
  }

  const ROW_HEIGHT = 56;

  let { entries, current, onselect }: Props = $props();

  function keepInSight(row: HTMLElement) {
    row.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="list">
  <VirtualList label="Inbox items" items={entries} rowHeight={ROW_HEIGHT}>
    {#snippet row(entry, tabindex)}
      {const isCurrent = $derived(entry.item_id === current.item_id)}
      <button
        {tabindex}
        aria-current={isCurrent}
        onclick={() => onselect(entry)}
        onfocus={() => onselect(entry)}
        {@attach isCurrent && keepInSight}
      >
        <span class="title truncate">{entry.title.replaceAll('`', '')}</span>
        <span class="about muted small">
          {#if entry.blocking && entry.status === 'open'}<StatusDot tone="warning" />{/if}
          <span class="truncate">{[entry.label, entry.repo_id].filter(Boolean).join(' · ')}</span>
          <time class="number">{moment(entry.settled_at ?? entry.created_at)}</time>
        </span>
      </button>
    {/snippet}
  </VirtualList>
</div>

<style>
  .list {
    border-right: 1px solid var(--border);
  }

  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    width: 100%;
    height: 100%;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
    outline-offset: -2px;
    text-align: left;
  }

  button:hover {
    background: var(--surface-hover);
  }

  button[aria-current='true'] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }

  .title {
    font-weight: var(--weight-medium);
  }

  .about {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  time {
    flex: none;
    margin-left: auto;
  }
</style>
