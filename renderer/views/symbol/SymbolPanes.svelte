<script lang="ts">
  import { untrack } from 'svelte';
  import { brokenNow } from '../../code/broken-now';
  import Source from '../../code/Source.svelte';
  import GraphOrList from '../../components/GraphOrList.svelte';
  import Heading from '../../components/Heading.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import TextField from '../../components/TextField.svelte';
  import { counted, figure } from '../../wording';
  import CallGraph from './CallGraph.svelte';
  import Inspector from './Inspector.svelte';
  import {
    filtered,
    isWithin,
    sourceLinks,
    type Neighbour,
    type Neighbourhood,
  } from './neighbourhood';
  import NeighbourList from './NeighbourList.svelte';

  interface Props {
    neighbourhood: Neighbourhood;
    line?: number;
  }

  let { neighbourhood, line }: Props = $props();

  const { repo, context, source } = $derived(neighbourhood);
  /** A save replaces the answer but not this, so it disturbs no scrolling, focus or filter. */
  const identity = $derived(`${repo} ${context.symbol.id}`);

  let form = $state<'graph' | 'list'>('graph');
  let relations: { focus(): void } | undefined = $state();
  let filter = $state('');
  let pointedAt = $state.raw<Neighbour>();

  $effect.pre(() => {
    void identity;
    filter = '';
    pointedAt = undefined;
  });

  // Following a link removes it, so the keyboard carries on from the symbol that it led to.
  $effect(() => {
    void identity;
    untrack(() => relations?.focus());
  });

  const id = $derived(context.symbol.id);
  const breaks = brokenNow(
    () => [repo],
    () => id,
  );
  const broken = $derived(breaks.pending ? [] : (breaks.data ?? []));
  /** The graph has no link for these, as they no longer lead to it. */
  const brokenUsers = $derived(broken.filter(({ symbol_id }) => !isWithin(symbol_id, id)).length);

  const incoming = $derived(filtered({ ...neighbourhood.incoming, broken: brokenUsers }, filter));
  const outgoing = $derived(filtered(neighbourhood.outgoing, filter));
  const links = $derived(sourceLinks(neighbourhood.outgoing));
  const marked = $derived(pointedAt?.linesHere.length ? pointedAt.linesHere : line ? [line] : []);
</script>

<div class="panes">
  <section class="relations" aria-label="Relations">
    <PanelBar>
      <span class="forms"><GraphOrList bind:form /></span>
      {#if form === 'graph'}<span class="legend muted">
          <span><i></i>Confirmed</span>
          <span><i class="possible"></i>Possible</span>
        </span>{/if}
      <span class="filter">
        <TextField label="Filter" placeholder="Filter by name or path" bind:value={filter} />
      </span>
    </PanelBar>
    {#key identity}
      {#if form === 'graph'}
        <CallGraph
          symbol={context.symbol}
          {incoming}
          {outgoing}
          bind:pointedAt
          bind:this={relations}
        />
      {:else}
        <NeighbourList {incoming} {outgoing} bind:this={relations} />
      {/if}
    {/key}
  </section>

  <section aria-label="Definition">
    <PanelBar>
      <Heading title="Source" />
      <span class="muted number truncate">
        {counted(source.end_line - source.start_line + 1, 'line')}
        {#if source.continues_to}
          · goes on to line {figure(source.continues_to)} in your editor
        {/if}
      </span>
    </PanelBar>
    {#key identity}<div class="source"><Source excerpt={source} {marked} {links} /></div>{/key}
  </section>

  <Inspector {repo} {context} {broken} {brokenUsers} />
</div>

<style>
  .panes {
    display: grid;
    grid-template: minmax(0, 47fr) minmax(0, 53fr) / minmax(0, 1fr) clamp(290px, 28%, 420px);
    height: 100%;
    min-height: 440px;
  }

  section {
    display: flex;
    flex-direction: column;
  }

  .relations {
    --control-height: 24px;
    grid-column: 1 / -1;
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .forms {
    display: flex;
    flex: 1;
    margin-left: calc(-1 * var(--space-2));
  }

  .legend,
  .legend span {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-right: var(--space-2);
  }

  i {
    width: 18px;
    border-top: 1.5px solid var(--stroke);
  }

  .possible {
    border-top-style: dashed;
  }

  .filter {
    display: flex;
    width: 180px;
    margin-right: calc(-1 * var(--space-1));
  }

  .source {
    flex: 1;
    min-height: 0;
  }
</style>
