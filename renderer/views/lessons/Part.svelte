<!-- @component A titled part of a pane: its children, or else its lines. With neither it is left out. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Heading from '../../components/Heading.svelte';
  import Prose from '../../components/Prose.svelte';

  interface Props {
    title: string;
    count?: number;
    lines?: (string | undefined)[];
    children?: Snippet;
  }

  let { title, count, lines = [], children }: Props = $props();
  const given = $derived(lines.filter(Boolean));
</script>

{#if children || given.length > 0}
  <section aria-label={title}>
    <Heading {title} {count} />
    {@render children?.()}
    {#each given as line, index (index)}<p dir="auto"><Prose text={line} /></p>{/each}
  </section>
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  p {
    color: var(--text-secondary);
    white-space: pre-wrap;
  }
</style>
