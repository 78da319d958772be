<!-- @component One choice among a few. Real radio buttons give it the keyboard. -->
<script lang="ts" generics="Value extends string">
  import { figure } from '../wording';

  interface Props {
    label: string;
    options: readonly { value: Value; label: string; count?: number }[];
    value: Value;
    /** As a field of a form, where bare words would not look like a control. */
    boxed?: boolean;
  }

  let { label, options, boxed, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div class={{ boxed }} role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label>
      <input type="radio" {name} value={option.value} bind:group={value} />
      {option.label}
      {#if option.count !== undefined}<span class="muted number">{figure(option.count)}</span>{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    align-self: center;
    flex: none;
    gap: 2px;
  }

  .boxed {
    justify-self: start;
    padding: 1px;
    border: 1px solid var(--border-strong);
    border-radius: calc(var(--radius) + 2px);
  }

  label {
    position: relative;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    color: var(--text-muted);
    font-size: var(--size-small);
    font-weight: var(--weight-medium);
    line-height: 24px;
    white-space: nowrap;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }

  label:hover {
    color: var(--text);
  }

  label:has(:checked) {
    background: var(--surface-selected);
    color: var(--text);
  }
</style>
