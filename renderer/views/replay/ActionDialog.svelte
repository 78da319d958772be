<!-- @component A form in a dialog, which closes when its action succeeds and else says why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { Failure } from '../../engine/failure';

  interface Props {
    label: string;
    verb: string;
    ready: boolean;
    width?: number;
    act: () => Promise<unknown>;
    onclose: () => void;
    children: Snippet;
  }

  let { label, verb, ready, width, act, onclose, children }: Props = $props();

  let busy = $state(false);
  let failure = $state.raw<Failure>();

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    busy = true;
    try {
      await act();
      onclose();
    } catch (thrown) {
      failure = Failure.from(thrown);
    }
    busy = false;
  }
</script>

<Dialog {label} {width} {onclose}>
  <form onsubmit={submit}>
    {@render children()}
    {#if failure}<Notice message={failure.message} advice={failure.fix} />{/if}
    <footer>
      <Button onclick={onclose}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={busy || !ready}>{verb}</Button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  footer {
    display: flex;
    justify-content: flex-end;
    gap: var(--space-2);
  }
</style>
