<!-- @component A field of several lines, which grows with its text. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';

  interface Props extends HTMLTextareaAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...attributes }: Props = $props();
</script>

<textarea class="field" aria-label={label} dir="auto" bind:value {...attributes}></textarea>

<style>
  textarea {
    display: block;
    min-height: 4lh;
    max-height: 45vh;
    padding: var(--space-2);
    color: inherit;
    font: inherit;
    resize: none;
    field-sizing: content;
  }
</style>
