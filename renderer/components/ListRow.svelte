<!-- @component A row of the list beside a detail pane: a title, and a line about it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    isCurrent: boolean;
    tabindex: 0 | -1;
    onselect: () => void;
    children: Snippet;
  }

  let { title, isCurrent, tabindex, onselect, children }: Props = $props();

  function keepInSight(row: HTMLElement) {
    row.scrollIntoView({ block: 'nearest' });
  }
</script>

<button
  {tabindex}
  aria-current={isCurrent}
  onclick={onselect}
  onfocus={onselect}
  {@attach isCurrent && keepInSight}
>
  <span class="title truncate">{title.replaceAll('`', '')}</span>
  <span class="about muted small">{@render children()}</span>
</button>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    width: 100%;
    height: 100%;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
    outline-offset: -2px;
    text-align: left;
  }

  button:hover {
    background: var(--surface-hover);
  }

  button[aria-current='true'] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }

  .title {
    font-weight: var(--weight-medium);
  }

  .about {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .about :global(time) {
    flex: none;
    margin-left: auto;
  }
</style>
