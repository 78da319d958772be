<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './appearance';

  interface Props {
    tone?: Tone;
    children: Snippet;
  }

  let { tone = 'neutral', children }: Props = $props();
</script>

<span data-tone={tone}>{@render children()}</span>

<style>
  span {
    flex: none;
    max-width: min(100%, 240px);
    padding: 0 6px;
    overflow: hidden;
    border-radius: var(--radius-small);
    background: var(--tone-wash);
    color: var(--tone);
    font-size: var(--size-tiny);
    font-weight: var(--weight-medium);
    line-height: 18px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
