<!-- @component One choice among more than `Segmented` has room for. -->
<script lang="ts" generics="Value extends string">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  interface Props {
    label: string;
    options: readonly { value: Value; label: string }[];
    value: Value;
    disabled?: boolean;
  }

  let { label, options, value = $bindable(), disabled }: Props = $props();
</script>

<div>
  <select class="small truncate" aria-label={label} {disabled} bind:value>
    {#each options as option (option.value)}
      <option value={option.value}>{option.label}</option>
    {/each}
  </select><ChevronDown size={13} class="muted" />
</div>

<style>
  div {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    width: fit-content;
  }

  div > :global(svg) {
    position: absolute;
    right: 7px;
    pointer-events: none;
  }

  select {
    max-width: 200px;
    height: var(--control-height);
    padding: 0 var(--space-5) 0 var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font-family: inherit;
    appearance: none;
    cursor: pointer;
    field-sizing: content;
  }

  select:disabled {
    opacity: 0.4;
  }
</style>
