<!-- @component A dialog of fields, which stays open with the reason if they are refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { Failure } from '../../engine/failure';

  interface Props {
    label: string;
    save: () => Promise<unknown>;
    onclose: () => void;
    children: Snippet;
  }

  let { label, save, onclose, children }: Props = $props();
  let failure = $state.raw<Failure>();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    save().then(onclose, (thrown) => (failure = Failure.from(thrown)));
  }
</script>

<Dialog {label} width={600} {onclose}>
  <form onsubmit={submit}>
    {@render children()}
    {#if failure}<Notice message={failure.message} advice={failure.fix} />{/if}
    <footer>
      <Button onclick={onclose}>Cancel</Button>
      <Button variant="primary" type="submit">Save</Button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    justify-items: start;
    gap: var(--space-3);
  }

  form :global(label:not([role='radiogroup'] *)) {
    display: grid;
    gap: var(--space-1);
    width: 100%;
  }

  footer {
    display: flex;
    justify-self: end;
    gap: var(--space-2);
  }
</style>
