<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import Heading from './Heading.svelte';

  interface Props {
    title: string;
    count?: number;
    open?: boolean;
    children: Snippet;
  }

  let { title, count, open = $bindable(false), children }: Props = $props();
</script>

<details bind:open>
  <summary>
    <span class="chevron muted"><ChevronRight size={14} /></span>
    <Heading {title} {count} />
  </summary>
  {#if open}<div>{@render children()}</div>{/if}
</details>

<style>
  details {
    border-top: 1px solid var(--border);
  }

  summary {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 34px;
    padding: 0 var(--space-4);
    outline-offset: -2px;
    cursor: pointer;
    user-select: none;
  }

  summary:hover {
    background: var(--surface-sunken);
  }

  .chevron {
    display: flex;
    padding: 1px;
    transition: rotate var(--quick);
  }

  [open] .chevron {
    rotate: 90deg;
  }

  div {
    padding: 0 var(--space-2) var(--space-2);
  }
</style>
