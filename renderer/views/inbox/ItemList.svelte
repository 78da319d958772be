<script lang="ts">
  import type { InboxEntry } from '../../../main/platform/inbox/items';
  import ListRow from '../../components/ListRow.svelte';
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
</script>

<div class="list">
  <VirtualList label="Inbox items" items={entries} rowHeight={ROW_HEIGHT}>
    {#snippet row(entry, tabindex)}
      <ListRow
        title={entry.title}
        isCurrent={entry.item_id === current.item_id}
        {tabindex}
        onselect={() => onselect(entry)}
      >
        {#if entry.blocking && entry.status === 'open'}<StatusDot tone="warning" />{/if}
        <span class="truncate">{[entry.label, entry.repo_id].filter(Boolean).join(' · ')}</span>
        <time class="number">{moment(entry.settled_at ?? entry.created_at)}</time>
      </ListRow>
    {/snippet}
  </VirtualList>
</div>

<style>
  .list {
    border-right: 1px solid var(--border);
  }
</style>
