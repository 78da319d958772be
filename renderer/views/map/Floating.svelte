<!-- @component A small card in a corner of the drawing. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    corner: 'top left' | 'bottom left' | 'bottom right';
    children: Snippet;
  }

  let { corner, children }: Props = $props();
</script>

<div data-floating class={['small', corner]}>{@render children()}</div>

<style>
  div {
    position: absolute;
    display: flex;
    align-items: center;
    max-width: calc(100% - 2 * var(--space-3));
    min-height: calc(var(--control-height) + 2px);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow-control);
  }

  .top {
    top: var(--space-3);
  }

  .bottom {
    bottom: var(--space-3);
  }

  .left {
    left: var(--space-3);
    padding: 0 var(--space-2);
  }

  .right {
    right: var(--space-3);
    flex-direction: column;
  }
</style>
