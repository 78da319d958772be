<!-- @component What the graph shows, in words. -->
<script lang="ts">
  import VirtualList from '../../components/VirtualList.svelte';
  import {
    isSure,
    servicesHref,
    shortNameOf,
    summaryOf,
    type Choice,
    type Landscape,
  } from './services';

  let { landscape, choice }: { landscape: Landscape; choice: Choice } = $props();

  function calleesOf(id: string): string {
    const names = landscape.links
      .filter(({ from }) => from === id)
      .map(({ to, confidence }) => shortNameOf(to) + (isSure(confidence) ? '' : ' (uncertain)'));
    return names.length > 0 ? `Calls ${names.join(', ')}` : '';
  }
</script>

<div>
  <VirtualList label="Services" items={landscape.services} rowHeight={28}>
    {#snippet row(service, tabindex)}
      {const isCurrent = $derived(choice.service === service.id)}
      <a
        class="list-row small"
        href={servicesHref(isCurrent ? {} : { service: service.id })}
        aria-current={isCurrent}
        {tabindex}
      >
        <strong class="truncate">{shortNameOf(service.id)}</strong>
        <span class="muted truncate">{service.repo_id}</span>
        <span class="muted number truncate">{summaryOf(service)}</span>
        <span class="truncate" title={calleesOf(service.id)}>{calleesOf(service.id)}</span>
      </a>
    {/snippet}
  </VirtualList>
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    min-height: 0;
    padding: var(--space-2);
  }

  a {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 2fr) 140px minmax(0, 3fr);
    gap: var(--space-3);
  }

  strong {
    font-weight: var(--weight-medium);
  }
</style>
