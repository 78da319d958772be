<!-- @component A form or a question in a dialog. It closes when its action succeeds, or says why not. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Dialog from './Dialog.svelte';
  import Form from './Form.svelte';

  interface Props extends Omit<ComponentProps<typeof Form>, 'oncancel'> {
    label: string;
    width?: number;
    onclose: () => void;
  }

  let { label, width, onclose, send, ...form }: Props = $props();
</script>

<Dialog {label} {width} {onclose}>
  <Form {...form} send={() => send().then(onclose)} oncancel={onclose} />
</Dialog>
