<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...attributes }: Props = $props();
</script>

<input
  class="field"
  aria-label={label}
  autocomplete="off"
  spellcheck="false"
  bind:value
  {...attributes}
/>

<style>
  input {
    flex: 1;
    height: var(--control-height);
    padding: 0 var(--space-2);
    font-size: var(--size-small);
  }
</style>
