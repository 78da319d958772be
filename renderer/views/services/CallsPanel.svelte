<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import RouteName from '../../code/RouteName.svelte';
  import SymbolName from '../../code/SymbolName.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TextField from '../../components/TextField.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { router } from '../../shell/router.svelte';
  import { capitalised } from '../../wording';
  import { rowsOf, type Tab } from './rows';
  import { servicesHref, shortNameOf, type Choice, type Landscape } from './services';

  const TABS: Tab[] = ['matched', 'unmatched', 'endpoints'];
  const COLUMNS: Record<Tab, string[]> = {
    matched: ['Route', 'Caller', 'Handler', 'Confidence'],
    unmatched: ['Request', 'Caller', 'Reason'],
    endpoints: ['Route', 'Handler', 'Framework'],
  };
  const NOTHING: Record<Tab, string> = {
    matched: 'No call is matched. Add the repository at the other end to join them.',
    unmatched: 'No call is left unmatched.',
    endpoints: 'No endpoint is served here.',
  };

  let { landscape, choice }: { landscape: Landscape; choice: Choice } = $props();

  let filter = $state('');
  const rows = $derived(rowsOf(landscape, choice, filter));
  const chosen = $derived(
    [choice.service, choice.to].flatMap((id) => (id ? shortNameOf(id) : [])).join(' → '),
  );

  /** Until a tab is picked, the first one that has rows is shown. */
  let picked = $state<Tab>();
  const tab = $derived(picked ?? TABS.find((each) => rows[each].length > 0) ?? 'matched');
  $effect.pre(() => {
    void chosen;
    picked = undefined;
  });

  const options = $derived(
    TABS.map((value) => ({ value, label: capitalised(value), count: rows[value].length })),
  );
</script>

<section aria-label="Calls and endpoints" class={tab}>
  <PanelBar>
    <Segmented label="Show" {options} bind:value={() => tab, (value) => (picked = value)} />
    <span class="chosen">
      {#if chosen}
        <span class="truncate">{chosen}</span>
        <Button
          variant="quiet"
          icon={X}
          label="Show all services"
          onclick={() => router.go(servicesHref())}
        />
      {/if}
    </span>
    <span class="filter">
      <TextField label="Filter" placeholder="Filter" bind:value={filter} />
    </span>
  </PanelBar>
  {#if rows[tab].length === 0}
    <p class="muted small">{filter ? `Nothing here contains “${filter}”.` : NOTHING[tab]}</p>
  {:else}
    <div class="row head muted" aria-hidden="true">
      {#each COLUMNS[tab] as column (column)}<span>{column}</span>{/each}
    </div>
    <div class="list">
      {#key `${tab} ${chosen}`}
        <VirtualList label={capitalised(tab)} items={rows[tab]} rowHeight={28}>
          {#snippet row({ method, path, ends, remark }, tabindex)}
            <div class="row">
              <span><RouteName {method} {path} /></span>
              {#each ends as { symbol, service, href }, index (index)}
                <a {href} {tabindex} draggable="false">
                  <span class="service muted small truncate" title={service}>{service}</span>
                  <SymbolName {symbol} />
                </a>
              {/each}
              <span class="number" title={remark.title}>
                <Badge tone={remark.tone}>{remark.text}</Badge>
              </span>
            </div>
          {/snippet}
        </VirtualList>
      {/key}
    </div>
  {/if}
</section>

<style>
  section {
    --control-height: 24px;
    --columns: minmax(0, 3fr) minmax(0, 2fr) 112px;
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .matched {
    --columns: minmax(0, 1fr) minmax(0, 1fr) minmax(0, 1fr) 76px;
  }

  .chosen {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: end;
    min-width: 0;
    color: var(--accent);
    font-weight: var(--weight-medium);
  }

  .filter {
    display: flex;
    width: clamp(110px, 18%, 220px);
  }

  p {
    margin: auto;
    padding: var(--space-4);
  }

  .list {
    flex: 1;
    min-height: 0;
  }

  .list > :global(div) {
    scrollbar-gutter: stable;
  }

  .row {
    display: grid;
    grid-template-columns: var(--columns);
    padding-left: var(--space-2);
  }

  .row > * {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-width: 0;
    padding: 0 var(--space-2);
  }

  .row > :last-child {
    justify-content: end;
  }

  .head {
    flex: none;
    height: 26px;
    padding-right: var(--scrollbar);
    font-size: var(--size-tiny);
  }

  a {
    border-radius: var(--radius);
  }

  a:hover {
    background: var(--surface-hover);
  }

  .service {
    flex: 0 0 clamp(56px, 30%, 150px);
  }
</style>
