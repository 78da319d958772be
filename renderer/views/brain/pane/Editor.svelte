<script lang="ts">
  import { tick } from 'svelte';
  import type { Opened } from '../../../../main/notes';
  import Button from '../../../components/Button.svelte';
  import Form from '../../../components/Form.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Select from '../../../components/Select.svelte';
  import TextArea from '../../../components/TextArea.svelte';
  import TextField from '../../../components/TextField.svelte';
  import { TYPE_OPTIONS } from '../words';
  import type { Draft, Edit } from './edit.svelte';

  let {
    memory,
    edit,
    draft = $bindable(),
  }: { memory: Opened; edit: Edit; draft: Draft } = $props();

  const isInConflict = $derived(memory.text !== draft.base.text && memory.text !== draft.text);

  // Text that has not been touched simply follows the document.
  $effect(() => {
    if (isInConflict && draft.text === draft.base.text) resolve(memory.text);
  });

  function resolve(text: string) {
    draft.text = text;
    draft.base.text = memory.text;
  }

  /** Where the other writer only added lines, those alone follow this text. */
  function both(): string {
    const { text: newer } = memory;
    const isAddition = newer.startsWith(`${draft.base.text}\n`);
    return (
      draft.text.trimEnd() + (isAddition ? newer.slice(draft.base.text.length) : `\n\n${newer}`)
    );
  }

  function leaveByKey({ key, isComposing }: KeyboardEvent) {
    if (key === 'Escape' && !isComposing) edit.leave();
  }

  /** Afterwards the focus goes back to the Edit button, unless it has gone somewhere else. */
  function takeFocus(field: HTMLElement) {
    const pane = field.closest('aside');
    field.focus();
    return async () => {
      await tick();
      if (document.activeElement !== document.body) return;
      pane?.querySelector<HTMLElement>('[aria-keyshortcuts="e"]')?.focus();
    };
  }
</script>

<Form
  action="Save"
  cancel={edit.isChanged ? 'Discard' : 'Cancel'}
  isReady={!isInConflict && draft.text.trim() !== ''}
  send={() => edit.save(draft, memory)}
  oncancel={() => edit.discard()}
>
  <TextArea label="Text" bind:value={draft.text} onkeydown={leaveByKey} {@attach takeFocus} />
  {#if isInConflict}
    <section aria-label="Newer version">
      <Notice
        tone="warning"
        message="It was changed while you were writing."
        advice="It now says:"
      />
      <p dir="auto">{memory.text}</p>
      <div>
        <Button onclick={() => resolve(both())}>Keep both</Button>
        <Button onclick={() => resolve(draft.text)}>Keep only mine</Button>
      </div>
    </section>
  {/if}
  <div>
    {#if memory.kind === 'memory'}
      <Select label="Type" options={TYPE_OPTIONS} bind:value={draft.type} />
    {/if}
    <TextField
      label="Tags"
      placeholder="Tags, with commas between"
      bind:value={draft.tags}
      onkeydown={leaveByKey}
    />
  </div>
</Form>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding-bottom: var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  p {
    padding-left: var(--space-3);
    border-left: 2px solid var(--warning);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  div {
    display: flex;
    gap: var(--space-2);
  }
</style>
