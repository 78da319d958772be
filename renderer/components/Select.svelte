<!-- @component One choice among more than `Segmented` has room for. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: readonly { value: Value; label: string }[];
    value: Value;
    disabled?: boolean;
  }

  let { label, options, value = $bindable(), disabled }: Props = $props();
</script>

<select class="small truncate" aria-label={label} {disabled} bind:value>
  {#each options as option (option.value)}
    <option value={option.value}>{option.label}</option>
  {/each}
</select>

<style>
  select {
    flex: none;
    max-width: 180px;
    height: var(--control-height);
    padding: 0 var(--space-1);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font-family: inherit;
  }

  select:disabled {
    opacity: 0.4;
  }
</style>
