<!-- @component A service. Choosing it narrows the calls below, and choosing it again shows all. -->
<script lang="ts">
  import type { Service } from '../../../main/code';
  import Badge from '../../components/Badge.svelte';
  import { counted, figure } from '../../wording';
  import { servicesHref, shortNameOf, summaryOf, type Choice } from './services';

  interface Props {
    service: Service;
    choice: Choice;
    unmatched: number;
  }

  let { service, choice, unmatched }: Props = $props();
  const isCurrent = $derived(choice.service === service.id && !choice.to);
  const strays = $derived(unmatched > 0 ? [counted(unmatched, 'unmatched call')] : []);

  let card: HTMLElement;
  $effect(() => {
    if (isCurrent) card.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });
</script>

<a
  href={servicesHref(isCurrent ? {} : { service: service.id })}
  aria-current={isCurrent}
  aria-label={[service.id, summaryOf(service), ...strays].join(', ')}
  title={[service.id, ...service.frameworks, ...strays].join(' · ')}
  draggable="false"
  bind:this={card}
>
  <span class="name">
    <strong class="small truncate">{shortNameOf(service.id)}</strong>
    {#if unmatched > 0}<Badge tone="warning">{figure(unmatched)}</Badge>{/if}
  </span>
  <span class="facts muted number truncate">{summaryOf(service)}</span>
</a>

<style>
  a {
    display: flex;
    flex-direction: column;
    justify-content: center;
    height: var(--card-height);
    padding: 0 6px 0 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow-control);
    scroll-margin: var(--space-6);
  }

  a:hover {
    border-color: var(--stroke);
  }

  a[aria-current='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  .name {
    display: flex;
    justify-content: space-between;
    gap: var(--space-1);
  }

  strong {
    font-weight: var(--weight-strong);
  }

  .facts {
    font-size: var(--size-tiny);
  }
</style>
