<script lang="ts">
  import { untrack } from 'svelte';
  import ListRow from '../../components/ListRow.svelte';
  import StatusDot from '../../components/StatusDot.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import Level from './Level.svelte';
  import { day, type Row } from './shelves';

  interface Props {
    label: string;
    rows: Row[];
    currentId?: string;
    onselect: (id: string) => void;
  }

  const ROW_HEIGHT = 56;

  let { label, rows, currentId, onselect }: Props = $props();
  let list = $state<{ focusRow(index: number): Promise<void> }>();

  // A link may lead to a row that is far down the list.
  $effect(() => {
    if (list) untrack(() => revealCurrent());
  });

  function revealCurrent() {
    const index = rows.findIndex(({ id }) => id === currentId);
    if (index > 0) void list?.focusRow(index);
  }
</script>

<div class="list">
  <VirtualList bind:this={list} {label} items={rows} rowHeight={ROW_HEIGHT}>
    {#snippet row({ id, title, about, time, tone, confidence }, tabindex)}
      <ListRow {title} {tabindex} isCurrent={id === currentId} onselect={() => onselect(id)}>
        {#if confidence}<Level {confidence} />{:else if tone}<StatusDot {tone} />{/if}
        <span class="truncate">{about.replaceAll('`', '')}</span>
        <time class="number">{day(time)}</time>
      </ListRow>
    {/snippet}
  </VirtualList>
</div>

<style>
  .list {
    border-right: 1px solid var(--border);
  }
</style>
