<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { attempt } from '../shell/toasts.svelte';
  import Button from './Button.svelte';

  interface Props {
    text: string;
    /** What the text is, as in "Copy the command". */
    noun: string;
  }

  let { text, noun }: Props = $props();
  let copiedText = $state<string>();
  const copied = $derived(copiedText === text);

  function copy() {
    void attempt(async () => {
      await navigator.clipboard.writeText(text);
      copiedText = text;
    });
  }
</script>

<div>
  <pre class="code">{text}</pre>
  <Button
    variant="quiet"
    icon={copied ? Check : Copy}
    label={copied ? 'Copied' : `Copy the ${noun}`}
    onclick={copy}
    onblur={() => (copiedText = undefined)}
  />
</div>

<style>
  div {
    display: flex;
    gap: var(--space-2);
    width: 100%;
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    text-align: start;
  }

  pre {
    flex: 1;
    padding: 5px 0;
    color: var(--text-secondary);
    line-height: 18px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
