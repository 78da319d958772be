<!-- @component The pane beside a list: what its item is, its title, its parts, and its actions below. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import ActionBar from './ActionBar.svelte';
  import Prose from './Prose.svelte';

  interface Props {
    label: string;
    title: string;
    about: Snippet;
    actions?: Snippet;
    children: Snippet;
    /** For diffs side by side. Prose keeps to a width that is easy to read. */
    wide?: boolean;
  }

  let { label, title, about, actions, children, wide = false }: Props = $props();
</script>

<article aria-label={label}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class={['body', { wide }]} role="group" aria-label="Details" tabindex="0">
    <header>
      <div class="about muted small">{@render about()}</div>
      <h2 class="heading" dir="auto"><Prose text={title} /></h2>
    </header>
    {@render children()}
  </div>
  {#if actions}<ActionBar>{@render actions()}</ActionBar>{/if}
</article>

<style>
  article {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }

  .body {
    display: grid;
    grid: auto-flow max-content / minmax(0, 720px);
    gap: clamp(var(--space-3), 2vh, 20px);
    padding: clamp(var(--space-4), 2vh, 20px) var(--space-5) var(--space-5);
    overflow: auto;
    overflow-wrap: anywhere;
    outline-offset: -2px;
  }

  .wide {
    grid-template-columns: minmax(0, 1fr);
  }

  .about {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    min-height: 24px;
    margin-bottom: 6px;
  }
</style>
