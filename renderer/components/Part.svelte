<!-- @component A titled part of a pane: its children, or else its lines. With neither it is left out. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Heading from './Heading.svelte';
  import Prose from './Prose.svelte';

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
  <section class="stack" aria-label={title}>
    <Heading {title} {count} />
    {@render children?.()}
    {#each given as line, index (index)}<p dir="auto"><Prose text={line} /></p>{/each}
  </section>
{/if}

<style>
  section {
    gap: 6px;
  }

  p {
    white-space: pre-wrap;
  }
</style>
