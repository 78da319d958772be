<!-- @component An item's actions, each with its key. One that needs words or is final asks first. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { InboxAction, InboxEntry, ShownItem } from '../../../main/platform/inbox/items';
  import Button from '../../components/Button.svelte';
  import Key from '../../components/Key.svelte';
  import Notice from '../../components/Notice.svelte';
  import { once } from '../../components/once';
  import TextArea from '../../components/TextArea.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { drafts } from '../../shell/drafts.svelte';
  import { plainKeyOf } from '../../shell/keyboard';
  import { attempt } from '../../shell/toasts.svelte';
  import { counted } from '../../wording';
  import { identityOf } from './identity';

  interface Props {
    item: ShownItem;
    /** Set once the item has been settled from elsewhere, or withdrawn. */
    isGone: boolean;
    onwriting: (isWriting: boolean) => void;
    onsettled: (entry: InboxEntry) => void;
  }

  let { item, isGone, onwriting, onsettled }: Props = $props();

  /** Chosen, and waiting for its words or its confirmation. */
  let chosen = $state.raw<InboxAction>();
  let text = $state('');
  let initial: string | undefined;
  let busy = $state(false);
  /** Why the item is still open after a choice. */
  let remark = $state<string>();
  /** The versions that the person opened, has read, or made by a reply. */
  let known = $state.raw([untrack(() => item.version)]);

  const hasChanged = $derived(!known.includes(item.version));
  const excess = $derived(text.trim().length - (chosen?.prompt?.max_length ?? Infinity));
  const disabled = $derived(busy || isGone || hasChanged || excess > 0);

  $effect(() => {
    onwriting(chosen?.prompt !== undefined);
    return () => onwriting(false);
  });

  const draftOf = (action: InboxAction) => `inbox:${identityOf(item)}:${action.id}`;

  function choose(action: InboxAction) {
    text = drafts.read(draftOf(action)) ?? action.prompt?.initial ?? '';
    // What was written elsewhere since this text was shown must not be saved over.
    initial = drafts.read(`${draftOf(action)}:initial`) ?? action.prompt?.initial;
    if (action.prompt || action.final) chosen = action;
    else void settle(action);
  }

  async function settle(action: InboxAction) {
    if (disabled) return;
    busy = true;
    const { item_id, version } = item;
    const draft = draftOf(action);
    await attempt(async () => {
      const choice = { item_id, version, action: action.id, text, initial };
      const entry = await engine.invoke('settle_inbox_item', choice);
      remark = entry.status === 'open' ? entry.message : undefined;
      // Words that changed nothing stay, to be put right.
      if (entry.version === version && action.prompt) return;
      drafts.drop(draft);
      drafts.drop(`${draft}:initial`);
      chosen = undefined;
      if (entry.version) known = [version, entry.version];
      else onsettled(entry);
    });
    busy = false;
  }

  function chooseByKey(event: KeyboardEvent) {
    const key = plainKeyOf(event);
    const action = item.actions.find((each) => each.key.toLowerCase() === key);
    // A key that is held down must not run through the whole Inbox.
    if (!action || chosen || disabled || event.repeat) return;
    event.preventDefault();
    choose(action);
  }

  function sendByKey(event: KeyboardEvent, action: InboxAction) {
    const isStray = !action.prompt && plainKeyOf(event)?.length === 1;
    if (event.key === 'Escape' || isStray) chosen = undefined;
    if (isStray) event.stopPropagation();
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) void settle(action);
  }
</script>

<svelte:window onkeydown={chooseByKey} />

{#if isGone && !busy}
  <Notice
    tone="warning"
    message="This no longer needs you: it was settled elsewhere, or withdrawn."
  />
{:else if hasChanged && !busy}
  <Notice tone="warning" message="This has changed since you opened it.">
    <Button onclick={() => (known = [item.version])}>I have read it again</Button>
  </Notice>
{:else if excess > 0}
  <Notice message="This is {counted(excess, 'character')} too long." />
{:else if remark}
  <Notice tone="warning" message={remark} />
{/if}
{#if chosen}
  {const action = $derived(chosen)}
  {#if action.prompt}
    <TextArea
      label={action.prompt.label}
      placeholder={action.prompt.label}
      bind:value={text}
      oninput={({ currentTarget }) => {
        drafts.keep(draftOf(action), currentTarget.value);
        if (initial) drafts.keep(`${draftOf(action)}:initial`, initial);
      }}
      onkeydown={(event) => sendByKey(event, action)}
      {@attach (field: HTMLElement) => field.focus()}
    />
  {:else}
    <div
      class="question"
      role="alertdialog"
      aria-label={action.label}
      tabindex="-1"
      onkeydown={(event) => sendByKey(event, action)}
      {@attach (question) => question.focus()}
    >
      <strong>{action.label}?</strong>
      {action.final}
    </div>
  {/if}
  <Button
    variant={action.danger ? 'danger' : 'primary'}
    {disabled}
    onclick={once(() => settle(action))}
  >
    <span class="truncate">{action.label.replace(/…$/, '')}</span>
    <Key name="Enter" />
  </Button>
  <Button variant="quiet" onclick={once(() => (chosen = undefined))}>
    Cancel <Key name="Esc" />
  </Button>
  {#if action.prompt && action.final}<span class="muted small">{action.final}</span>{/if}
{:else}
  {#each item.actions as action, index (action.id)}
    <Button
      variant={action.danger ? 'danger' : index === 0 ? 'primary' : 'default'}
      {disabled}
      aria-keyshortcuts={action.key}
      onclick={once(() => choose(action))}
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

  .question {
    flex-basis: 100%;
    outline: none;
    overflow-wrap: anywhere;
  }
</style>
