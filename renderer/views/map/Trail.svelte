<!-- @component The way from the whole map down to the selected place. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Exploration } from './exploration.svelte';
  import Floating from './Floating.svelte';
  import { trailOf } from './scene';

  let { exploration }: { exploration: Exploration } = $props();
  const { selected, atlas } = $derived(exploration);
</script>

{#if selected}
  <Floating corner="top left">
    <button class="truncate end" onclick={() => exploration.select()}>{atlas.repo}</button>
    {#each trailOf(selected) as place (place)}
      <ChevronRight size={12} class="muted" />
      <button
        class={['truncate', { end: place === selected }]}
        title={place.name}
        aria-current={place === selected ? 'location' : undefined}
        onclick={() => exploration.select(place.address)}
      >
        {place.name}
      </button>
    {/each}
  </Floating>
{/if}

<style>
  button {
    padding: 2px var(--space-1);
    border-radius: var(--radius-small);
    color: var(--text-muted);
  }

  .end {
    flex: none;
    max-width: 160px;
  }

  button:hover,
  button[aria-current] {
    color: var(--text);
  }
</style>
