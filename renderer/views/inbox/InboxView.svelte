<script lang="ts">
  import InboxIcon from '@lucide/svelte/icons/inbox';
  import type { InboxEntry } from '../../../main/platform/inbox/items';
  import type { Row } from '../../components/appearance';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Skeleton from '../../components/Skeleton.svelte';
  import Split from '../../components/Split.svelte';
  import { connection, engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import Page from '../../shell/Page.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { attempt } from '../../shell/toasts.svelte';
  import { dotted } from '../../wording';
  import { plain } from '../brain/words';
  import { identityOf } from './identity';
  import ItemPane from './ItemPane.svelte';
  import LastChoice from './LastChoice.svelte';

  const LISTS = [
    { value: 'open', label: 'Waiting' },
    { value: 'settled', label: 'Settled' },
  ] as const;
  const MOST_LISTED = 100_000;

  const status = $derived(router.route.params.list === 'settled' ? 'settled' : 'open');
  let lastSettled = $state.raw<InboxEntry>();
  let isWriting = $state(false);
  /** The last address whose item was there. It may go while it is on show. */
  let reached = $state<string>();
  /** What was last on show, and for which address. */
  let shown: { address: string; entry: InboxEntry; position: number } | undefined;

  const query = new Query(
    () => engine.invoke('list_inbox', { status, limit: MOST_LISTED }),
    ({ event }) => event === 'inbox_changed',
  );
  // The list is asked for again a moment after a choice. The next key must not wait for that.
  const listed = $derived(
    (query.data?.results ?? []).filter(
      (entry) =>
        entry.status === status && (status === 'settled' || entry.item_id !== lastSettled?.item_id),
    ),
  );
  const address = $derived(JSON.stringify(router.route.params));
  /** A link must never open another item than the one that it names. */
  const isAbsent = $derived(
    Boolean(router.route.params.item ?? router.route.params.about) &&
      reached !== address &&
      !listed.some(isAddressed),
  );
  const { entries, current, isGone } = $derived(selection());

  $effect(() => {
    shown = current && { address, entry: current, position: entries.indexOf(current) };
    if (current) reached = address;
    if (current && !router.route.params.item) select(current);
  });

  // Cairn may have come back with a restored backup, in which that id is another item's.
  $effect(() => {
    if (connection.generation > 0) lastSettled = undefined;
  });

  /**
   * Only the person moves the selection. An item that goes by itself stays on show, since the keys
   * that are meant for it must not reach the next.
   */
  function selection() {
    const isOpen = status === 'open' && shown?.entry.status === 'open';
    const kept = isOpen && shown?.address === address ? shown : undefined;
    const still = kept && listed.find((entry) => identityOf(entry) === identityOf(kept.entry));
    const isOwnChoice = kept?.entry.item_id === lastSettled?.item_id;
    if (kept && !still && !isOwnChoice && (isWriting || listed.length > 0)) {
      const entries = listed.toSpliced(kept.position, 0, kept.entry);
      return { entries, current: kept.entry, isGone: true };
    }
    return {
      entries: listed,
      current: isAbsent ? undefined : (listed.find(isAddressed) ?? still ?? listed[0]),
      isGone: false,
    };
  }

  /** A view that knows a plan, and not its item, names that instead. */
  function isAddressed({ item_id, key }: InboxEntry): boolean {
    const { item, about } = router.route.params;
    return about ? key === about : String(item_id) === item;
  }

  function select(entry: InboxEntry | undefined) {
    show(entry?.status ?? status, { item: entry?.item_id });
  }

  function show(list: InboxEntry['status'], params = {}) {
    router.replace(hrefOf('inbox', { ...params, list: list === 'settled' ? list : undefined }));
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
      shown = undefined;
      select(reopened);
      // The list does not have it yet.
      query.pending = true;
      query.refresh();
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
      title: plain(title),
      about: dotted(label, repo_id),
      time: times.settled_at ?? times.created_at,
      tone,
    };
  }
</script>

<svelte:window onkeydown={keys} />

<Page title="Inbox">
  {#snippet actions()}<Segmented
      label="Items"
      options={LISTS}
      bind:value={() => status, show}
    />{/snippet}
  <div class="inbox">
    <Loaded {query} rows={6}>
      {#if current}
        <Split label="Inbox items" items={entries} {current} {rowOf} onselect={select}>
          {#key identityOf(current) + current.status}
            <ItemPane
              entry={current}
              {isGone}
              onwriting={(now) => (isWriting = now)}
              onsettled={moveOn}
              onundo={undo}
            />
          {/key}
        </Split>
      {:else if query.pending}
        <Skeleton rows={6} />
      {:else if isAbsent}
        <EmptyState
          icon={InboxIcon}
          title={status === 'open' ? 'That no longer needs you' : 'That was withdrawn'}
          advice={status === 'open'
            ? 'It has been settled, or withdrawn.'
            : 'It ended without a choice of yours, or was settled long ago.'}
        >
          <Button onclick={() => show('open')}>Show what is waiting</Button>
          {#if status === 'open'}
            <Button variant="quiet" onclick={() => show('settled', router.route.params)}>
              See how it was settled
            </Button>
          {/if}
        </EmptyState>
      {:else}
        <EmptyState
          icon={InboxIcon}
          title={status === 'open' ? 'Nothing needs you' : 'Nothing settled yet'}
          advice="Conflicts, plans, questions, stalled agents that hold work, and notes whose code has changed arrive here."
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
