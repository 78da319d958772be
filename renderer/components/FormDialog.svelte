<!-- @component A form or a question in a dialog. It closes when its action succeeds, or says why not. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Dialog from './Dialog.svelte';
  import Form from './Form.svelte';

  interface Props extends Omit<ComponentProps<typeof Form>, 'oncancel'> {
    label: string;
    width?: number;
    /** Sending or Cancel drops it. Escape, a stray click and a restart do not. */
    draft?: { drop(): void };
    onclose: () => void;
  }

  let { label, width, draft, onclose, send, ...form }: Props = $props();

  function finish() {
    draft?.drop();
    onclose();
  }
</script>

<Dialog {label} {width} {onclose}>
  <Form {...form} send={() => send().then(finish)} oncancel={finish} />
</Dialog>
