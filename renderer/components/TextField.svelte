<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...attributes }: Props = $props();
</script>

<input aria-label={label} autocomplete="off" spellcheck="false" bind:value {...attributes} />

<style>
  input {
    flex: 1;
    width: 100%;
    min-width: 0;
    height: var(--control-height);
    padding: 0 var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: var(--size-small);
    outline-offset: -1px;
  }

  input:hover {
    border-color: var(--stroke);
  }
</style>
