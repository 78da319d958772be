<!-- @component One list of the overview. With nothing in it, it takes one line. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from '../../components/appearance';
  import Heading from '../../components/Heading.svelte';

  interface Props {
    title: string;
    count: number;
    none?: string;
    tone?: Tone;
    children: Snippet;
  }

  let { title, count, none, tone, children }: Props = $props();
</script>

<section aria-label={title} data-tone={tone}>
  <header>
    <Heading {title} count={count || undefined} />
    {#if count === 0}<p class="muted small truncate">{none}</p>{/if}
  </header>
  {@render children()}
</section>

<style>
  section {
    padding: var(--space-1) var(--space-2);
  }

  section:not(:first-child) {
    border-top: 1px solid var(--border);
  }

  [data-tone] {
    --indent: var(--space-2);
    background: var(--tone-wash);
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-height: 26px;
    padding: 0 var(--space-2);
    white-space: nowrap;
  }
</style>
