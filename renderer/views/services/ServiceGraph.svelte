<script lang="ts">
  import type { Service } from '../../../main/code';
  import Heading from '../../components/Heading.svelte';
  import { counted, figure } from '../../wording';
  import { CARD, layOut } from './layout';
  import ServiceCard from './ServiceCard.svelte';
  import { isChosen, isSure, servicesHref, type Choice, type Landscape } from './services';

  let { landscape, choice }: { landscape: Landscape; choice: Choice } = $props();

  const arrow = $props.id();
  const { islands, alone } = $derived(layOut(landscape.services, landscape.links));
  const lights = (from: string, to: string) => !!choice.service && isChosen(choice, from, to);
</script>

{#snippet card(service: Service)}
  <ServiceCard
    {service}
    {choice}
    unmatched={landscape.unmatched.filter((call) => call.service === service.id).length}
  />
{/snippet}

<div class="graph" style:--card-width="{CARD.width}px" style:--card-height="{CARD.height}px">
  {#if islands.length > 0}
    <div class="islands">
      {#each islands as { repositories, width, height, cards, curves }, index (cards[0]?.service.id)}
        <figure style:width="{width}px">
          <figcaption class="muted small truncate">{repositories.join(', ')}</figcaption>
          <div class="island" style:height="{height}px">
            <svg {width} {height} aria-hidden="true">
              <marker
                id="{arrow}-{index}"
                refX="6"
                refY="3"
                markerWidth="7"
                markerHeight="6"
                markerUnits="userSpaceOnUse"
                orient="auto"
              >
                <path d="M0 0 6 3 0 6z" fill="context-stroke" />
              </marker>
              {#each curves as { link, path } (`${link.from} ${link.to}`)}
                <path
                  class={[
                    'link',
                    { unsure: !isSure(link.confidence), lit: lights(link.from, link.to) },
                  ]}
                  d={path}
                  marker-end="url(#{arrow}-{index})"
                />
              {/each}
            </svg>
            {#each cards as { service, x, y } (service.id)}
              <div class="placed" style:left="{x}px" style:top="{y}px">{@render card(service)}</div>
            {/each}
            {#each curves as { link: { from, to, calls }, label: [x, y] } (`${from} ${to}`)}
              <a
                class={['count placed number', { lit: lights(from, to) }]}
                style:left="{x}px"
                style:top="{y}px"
                href={servicesHref({ service: from, to })}
                aria-label="{counted(calls, 'call')} from {from} to {to}"
              >
                {figure(calls)}
              </a>
            {/each}
          </div>
        </figure>
      {/each}
    </div>
  {/if}
  {#if alone.length > 0}
    <div class="alone">
      {#if islands.length > 0}<Heading
          title="Not linked to another service"
          count={alone.length}
        />{/if}
      <div class="cards">
        {#each alone as service (service.id)}{@render card(service)}{/each}
      </div>
    </div>
  {/if}
</div>

<style>
  .graph {
    min-height: 0;
    overflow: auto;
  }

  .islands {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-5) 58px;
    min-width: min-content;
    padding: var(--space-3) var(--space-4) var(--space-4);
  }

  figure {
    flex: none;
    margin: 0;
  }

  figcaption {
    margin-bottom: var(--space-2);
  }

  .island {
    position: relative;
  }

  svg {
    display: block;
    overflow: visible;
  }

  .link {
    fill: none;
    stroke: var(--stroke);
    stroke-width: 1.25;
  }

  .unsure {
    stroke-dasharray: 4 3;
  }

  .link.lit {
    stroke: var(--accent);
  }

  .placed {
    position: absolute;
  }

  .placed:not(.count) {
    width: var(--card-width);
  }

  .count {
    min-width: 20px;
    padding: 0 5px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    color: var(--text-secondary);
    font-size: var(--size-tiny);
    line-height: 16px;
    text-align: center;
    translate: -50% -50%;
  }

  .count:hover,
  .count.lit {
    border-color: var(--accent);
    color: var(--accent);
  }

  .alone {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-4);
  }

  .islands + .alone {
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }

  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(var(--card-width), 1fr));
    gap: var(--space-2);
  }
</style>
