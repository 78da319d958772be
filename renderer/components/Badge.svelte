<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './appearance';

  interface Props {
    tone?: Tone;
    children: Snippet;
  }

  let { tone = 'neutral', children }: Props = $props();
</script>

<span class={tone}>{@render children()}</span>

<style>
  span {
    flex: none;
    padding: 0 6px;
    border-radius: var(--radius-small);
    background: var(--surface-hover);
    color: var(--text-secondary);
    font-size: var(--size-tiny);
    font-weight: var(--weight-medium);
    line-height: 18px;
    white-space: nowrap;
  }

  .accent {
    background: var(--accent-wash);
    color: var(--accent);
  }

  .good {
    background: var(--good-wash);
    color: var(--good);
  }

  .warning {
    background: var(--warning-wash);
    color: var(--warning);
  }

  .danger {
    background: var(--danger-wash);
    color: var(--danger);
  }
</style>
