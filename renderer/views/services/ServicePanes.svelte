<script lang="ts">
  import Badge from '../../components/Badge.svelte';
  import GraphOrList from '../../components/GraphOrList.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted, figure } from '../../wording';
  import CallsPanel from './CallsPanel.svelte';
  import ServiceGraph from './ServiceGraph.svelte';
  import ServiceList from './ServiceList.svelte';
  import { isSure, type Choice, type Landscape } from './services';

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
      <GraphOrList bind:form />
      <span class="note muted number">
        {#if form === 'graph'}
          {#if landscape.links.some(({ confidence }) => !isSure(confidence))}<span>
              <i></i>Uncertain
            </span>{/if}
          {#if landscape.unmatched_total > 0}
            <span><Badge tone="warning">{figure(landscape.unmatched_total)}</Badge>Unmatched</span>
          {/if}
        {/if}
        <span>{counted(landscape.services.length, 'service')}</span>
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
    display: flex;
    gap: var(--space-4);
    margin: 0 var(--space-2) 0 auto;
  }

  .note span {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  i {
    width: 18px;
    border-top: 1.5px dashed var(--stroke);
  }
</style>
