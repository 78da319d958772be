<script lang="ts">
  import PanelBar from '../../components/PanelBar.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted } from '../../wording';
  import CallsPanel from './CallsPanel.svelte';
  import ServiceGraph from './ServiceGraph.svelte';
  import ServiceList from './ServiceList.svelte';
  import type { Choice, Landscape } from './services';

  const FORMS = [
    { value: 'graph', label: 'Graph' },
    { value: 'list', label: 'List' },
  ] as const;

  let { landscape }: { landscape: Landscape } = $props();
  let form = $state<'graph' | 'list'>('graph');

  /** A save may remove the service that the address names. */
  const choice: Choice = $derived.by(() => {
    const { service, to } = router.route.params;
    return landscape.services.some(({ id }) => id === service) ? { service, to } : {};
  });
</script>

<div class="panes">
  <section aria-label="Services">
    <PanelBar>
      <Segmented label="Show as" options={FORMS} bind:value={form} />
      <span class="note muted number truncate">
        {counted(landscape.services.length, 'service')}
        {#if form === 'graph' && landscape.links.length > 0}
          · a dashed link is an uncertain match
        {/if}
      </span>
    </PanelBar>
    {#if form === 'graph'}
      <ServiceGraph {landscape} {choice} />
    {:else}
      <ServiceList {landscape} {choice} />
    {/if}
  </section>
  <CallsPanel {landscape} {choice} />
</div>

<style>
  .panes {
    --bar-inset: var(--space-2);
    display: grid;
    grid-template: fit-content(56%) minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .note {
    margin: 0 var(--space-2) 0 auto;
  }
</style>
