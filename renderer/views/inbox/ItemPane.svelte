<!-- @component One item: what it shows, and the choices that settle it. -->
<script lang="ts">
  import type { InboxBlock, InboxEntry, ShownItem } from '../../../main/platform/inbox/items';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Detail from '../../components/Detail.svelte';
  import ErrorState from '../../components/ErrorState.svelte';
  import Part from '../../components/Part.svelte';
  import Skeleton from '../../components/Skeleton.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph } from '../../repositories/engine-status.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { moment, dotted } from '../../wording';
  import { plain } from '../brain/words';
  import Blocks from './Blocks.svelte';
  import Choices from './Choices.svelte';
  import { identityOf } from './identity';

  interface Props {
    entry: InboxEntry;
    isGone: boolean;
    onwriting: (isWriting: boolean) => void;
    onsettled: (entry: InboxEntry) => void;
    onundo: (entry: InboxEntry) => void;
  }

  let { entry, isGone, onwriting, onsettled, onundo }: Props = $props();

  /** An item may show a note, which others can write to meanwhile. */
  const NOTE_EVENTS = ['memory_changed', 'team_memory_changed', 'lessons_changed'];

  const item_id = $derived(entry.item_id);
  const query = new Query(
    () => engine.invoke('get_inbox_item', { item_id }),
    (event) =>
      event.event === 'inbox_changed'
        ? event.item_id === item_id
        : changesGraph(event) || NOTE_EVENTS.includes(event.event),
  );

  /** As it was when it was last open, so that a reply outlasts it. */
  let item = $state.raw<ShownItem>();
  $effect.pre(() => {
    const { data } = query;
    if (data?.status === 'open' && identityOf(data) === identityOf(entry)) item = data;
  });

  const blocks = $derived(
    (entry.status === 'settled' ? query.data : item)?.blocks.filter(addsToTitle) ?? [],
  );
  const title = $derived((blocks[0]?.type === 'text' && blocks[0].title) || plain(entry.title));

  /** A title is cut from the item's text, so a short text is all in it. */
  function addsToTitle(block: InboxBlock): boolean {
    return (
      block.type !== 'text' ||
      block.heading !== undefined ||
      !entry.title.endsWith(block.text.trim())
    );
  }
</script>

<Detail label={entry.label} {title} wide>
  {#snippet about()}
    <Badge>{entry.label}</Badge>
    {#if entry.blocking && entry.status === 'open' && !isGone}<Badge tone="warning">
        Holds up work
      </Badge>{/if}
    {dotted(entry.repo_id, moment(entry.created_at))}
  {/snippet}
  {#if entry.status === 'settled'}
    <Blocks {blocks} repo={entry.repo_id} />
    <Part
      title="Settled {moment(entry.settled_at ?? entry.created_at)}"
      lines={[entry.outcome ?? '']}
    />
  {:else if item}
    <Blocks {blocks} repo={entry.repo_id} />
  {:else if query.failure}
    <ErrorState failure={query.failure} retry={query.refresh} />
  {:else}
    <Skeleton />
  {/if}
  {#snippet actions()}
    {#if entry.status === 'settled' && entry.can_undo}
      <Button shortcut={SHORTCUTS.inbox.undo} onclick={() => onundo(entry)}>Undo</Button>
    {:else if item}
      <Choices {item} {isGone} {onwriting} {onsettled} />
    {/if}
  {/snippet}
</Detail>
