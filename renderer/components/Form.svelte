<!-- @component Fields with a row of buttons. Ctrl+Enter sends it, and a failure keeps what was typed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Failure } from '../engine/failure';
  import { SHORTCUTS, shortcutOf } from '../shell/shortcuts';
  import Button from './Button.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    action: string;
    isReady?: boolean;
    variant?: 'primary' | 'danger';
    cancel?: string;
    send: () => Promise<unknown>;
    oncancel: () => void;
    /** Stands at the start of the row of buttons. */
    aside?: Snippet;
    children: Snippet;
  }

  let { action, isReady = true, variant = 'primary', cancel = 'Cancel', ...rest }: Props = $props();

  let busy = $state(false);
  let failure = $state.raw<Failure>();

  async function submit(event: Event) {
    event.preventDefault();
    if (busy || !isReady) return;
    busy = true;
    failure = undefined;
    try {
      await rest.send();
    } catch (thrown) {
      failure = Failure.from(thrown);
    }
    busy = false;
  }

  function sendByKey(event: KeyboardEvent) {
    if (shortcutOf(SHORTCUTS.forms, event)) void submit(event);
  }
</script>

<form onsubmit={submit} onkeydowncapture={sendByKey}>
  {@render rest.children()}
  {#if failure}<Notice message={failure.message} advice={failure.fix} />{/if}
  <footer>
    <div>{@render rest.aside?.()}</div>
    <Button variant="quiet" onclick={rest.oncancel}>{cancel}</Button>
    <Button type="submit" {variant} disabled={!isReady}>{action}</Button>
  </footer>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  footer,
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  div {
    margin-right: auto;
  }
</style>
