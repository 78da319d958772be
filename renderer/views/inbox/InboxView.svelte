<script lang="ts">
  import InboxIcon from '@lucide/svelte/icons/inbox';
  import type { InboxEntry } from '../../../main/platform/inbox/items';
  import type { Row } from '../../components/appearance';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Split from '../../components/Split.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import Page from '../../shell/Page.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { attempt } from '../../shell/toasts.svelte';
  import { dotted } from '../../wording';
  import ItemPane from './ItemPane.svelte';
  import LastChoice from './LastChoice.svelte';

  const LISTS = [
    { value: 'open', label: 'Waiting' },
    { value: 'settled', label: 'Settled' },
  ] as const;
  const MOST_LISTED = 100_000;

  let status = $state<InboxEntry['status']>('open');
  let lastSettled = $state.raw<InboxEntry>();

  const query = new Query(
    () => engine.invoke('list_inbox', { status, limit: MOST_LISTED }),
    ({ event }) => event === 'inbox_changed',
  );
  // The list is asked for again a moment after a choice. The next key must not wait for that.
  const entries = $derived(
    (query.data?.results ?? []).filter(
      (entry) => entry.status === 'settled' || entry.item_id !== lastSettled?.item_id,
    ),
  );
  const current = $derived(entries.find(isAddressed) ?? entries[0]);

  // An item that arrives must not take the place of the one that a key is about to settle.
  $effect(() => {
    if (current && !router.route.params.item) select(current);
  });

  /** A view that knows a plan or a memory, and not its item, names that instead. */
  function isAddressed({ item_id, key }: InboxEntry): boolean {
    const { item, about } = router.route.params;
    return about ? key.includes(about) : String(item_id) === item;
  }

  function select(entry: InboxEntry | undefined) {
    router.replace(hrefOf('inbox', { item: entry?.item_id }));
  }

  function neighbour(step: number) {
    return current && entries[entries.indexOf(current) + step];
  }

  function moveOn(settled: InboxEntry) {
    if (settled.item_id === current?.item_id) select(neighbour(1) ?? neighbour(-1));
    lastSettled = settled;
  }

  function undo(entry: InboxEntry) {
    void attempt(async () => {
      const reopened = await engine.invoke('undo_inbox_item', { item_id: entry.item_id });
      lastSettled = undefined;
      status = 'open';
      select(reopened);
    });
  }

  const keys = keyHandler(SHORTCUTS.inbox, {
    undo() {
      const undoable = current?.can_undo ? current : lastSettled;
      if (undoable?.can_undo) undo(undoable);
    },
  });

  function rowOf({ title, label, repo_id, blocking, status, ...times }: InboxEntry): Row {
    const tone = blocking && status === 'open' ? 'warning' : undefined;
    return {
      title,
      about: dotted(label, repo_id),
      time: times.settled_at ?? times.created_at,
      tone,
    };
  }
</script>

<svelte:window onkeydown={keys} />

<Page title="Inbox">
  {#snippet actions()}<Segmented label="Items" options={LISTS} bind:value={status} />{/snippet}
  <div class="inbox">
    <Loaded {query} rows={6}>
      {#if current}
        <Split label="Inbox items" items={entries} {current} {rowOf} onselect={select}>
          {#key current.item_id}
            <ItemPane entry={current} onsettled={moveOn} onundo={undo} />
          {/key}
        </Split>
      {:else}
        <EmptyState
          icon={InboxIcon}
          title={status === 'open' ? 'Nothing needs you' : 'Nothing settled yet'}
          advice="Conflicts between agents, plans, questions, and memories whose code has changed arrive here. One key settles each."
        />
      {/if}
    </Loaded>
    <LastChoice entry={status === 'open' ? lastSettled : undefined} onundo={undo} />
  </div>
</Page>

<style>
  .inbox {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
</style>
