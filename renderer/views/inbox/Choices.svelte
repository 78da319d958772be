<!-- @component An item's actions, each with its key, and the field for one that needs words. -->
<script lang="ts">
  import type { InboxAction, InboxEntry } from '../../../main/platform/inbox/items';
  import Button from '../../components/Button.svelte';
  import Key from '../../components/Key.svelte';
  import Notice from '../../components/Notice.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { drafts } from '../../shell/drafts.svelte';
  import { plainKeyOf } from '../../shell/keyboard';
  import { attempt } from '../../shell/toasts.svelte';

  interface Props {
    itemId: number;
    actions: InboxAction[];
    onsettled: (entry: InboxEntry) => void;
  }

  let { itemId, actions, onsettled }: Props = $props();

  let writing = $state.raw<InboxAction>();
  let text = $state('');
  let initial: string | undefined;
  let busy = $state(false);
  /** Why the item is still open after a choice. */
  let remark = $state<string>();

  const draftOf = (action: InboxAction) => `inbox:${itemId}:${action.id}`;

  function choose(action: InboxAction) {
    if (!action.prompt) return void settle(action);
    text = drafts.read(draftOf(action)) ?? action.prompt.initial ?? '';
    // What was written elsewhere since this text was shown must not be saved over.
    initial = drafts.read(`${draftOf(action)}:initial`) ?? action.prompt.initial;
    writing = action;
  }

  async function settle(action: InboxAction, words = '') {
    if (busy) return;
    busy = true;
    const draft = draftOf(action);
    await attempt(async () => {
      const choice = { item_id: itemId, action: action.id, text: words, initial };
      const entry = await engine.invoke('settle_inbox_item', choice);
      drafts.drop(draft);
      drafts.drop(`${draft}:initial`);
      writing = undefined;
      if (entry.status === 'settled') onsettled(entry);
      else remark = entry.message;
    });
    busy = false;
  }

  function chooseByKey(event: KeyboardEvent) {
    const key = plainKeyOf(event);
    const action = actions.find((each) => each.key.toLowerCase() === key);
    // A key that is held down must not run through the whole Inbox.
    if (!action || writing || event.repeat) return;
    event.preventDefault();
    choose(action);
  }

  function sendByKey(event: KeyboardEvent, action: InboxAction) {
    if (event.key === 'Escape') writing = undefined;
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void settle(action, text);
  }
</script>

<svelte:window onkeydown={chooseByKey} />

{#if remark}<Notice tone="warning" message={remark} />{/if}
{#if writing}
  {const action = $derived(writing)}
  <TextArea
    label={action.prompt?.label ?? action.label}
    placeholder={action.prompt?.label}
    bind:value={text}
    oninput={({ currentTarget }) => {
      drafts.keep(draftOf(action), currentTarget.value);
      if (initial) drafts.keep(`${draftOf(action)}:initial`, initial);
    }}
    onkeydown={(event) => sendByKey(event, action)}
    {@attach (field: HTMLElement) => field.focus()}
  />

  <Button variant="primary" disabled={busy} onclick={() => settle(action, text)}>
    {action.label.replace(/…$/, '')}
    <Key name="Enter" />
  </Button>
  <Button variant="quiet" onclick={() => (writing = undefined)}>
    Cancel <Key name="Esc" />
  </Button>
{:else}
  {#each actions as action, index (action.id)}
    <Button
      variant={action.danger ? 'danger' : index === 0 ? 'primary' : 'default'}
      disabled={busy}
      aria-keyshortcuts={action.key}
      onclick={() => choose(action)}
    >
      <span class="truncate" title={action.label}>{action.label}</span>
      <Key name={action.key.toUpperCase()} />
    </Button>
  {/each}
{/if}

<style>
  .truncate {
    max-width: 28ch;
  }
</style>
