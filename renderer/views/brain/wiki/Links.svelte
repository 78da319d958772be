<!-- @component The links of the whole brain, or around the open document, as a graph or a list. -->
<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import EmptyState from '../../../components/EmptyState.svelte';
  import GraphOrList from '../../../components/GraphOrList.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { Query } from '../../../engine/query.svelte';
  import { router } from '../../../shell/router.svelte';
  import { counted, figure, withoutBackticks } from '../../../wording';
  import { besideHref } from '../place';
  import { plain } from '../words';
  import Graph from './Graph.svelte';

  let { repo }: { repo: string } = $props();

  let form = $state<'graph' | 'list'>('graph');

  const around = $derived(router.route.params.id);
  const query = new Query(
    () => engine.invoke('get_link_graph', { repo_id: repo, around }),
    ({ event }) => event === 'memory_changed',
  );
</script>

<Loaded {query}>
  {#snippet children(graph)}
    {const { length } = $derived(graph.nodes)}
    {#if length === 0}
      <EmptyState
        icon={Network}
        title="Nothing is linked yet"
        advice="Write `[[name]]` in a memory to link it to another, or ask an agent to onboard this project."
      />
    {:else}
      <section aria-label="Links">
        <header>
          <span class="muted small truncate">
            {length < graph.total
              ? `The ${length} most linked of ${figure(graph.total)}`
              : counted(length, 'document')}
            {around ? 'around this one' : ''}
          </span>
          <GraphOrList bind:form />
        </header>
        {#if form === 'graph'}
          <Graph {repo} {graph} current={around} />
        {:else}
          <ul aria-label="Linked documents">
            {#each graph.nodes as { id, title, incoming, outgoing } (id)}
              <li>
                <a class="list-row" href={besideHref(repo, id)} aria-current={id === around}>
                  <span class="truncate">{withoutBackticks(plain(title))}</span>
                  <span class="counts muted small number">{incoming} in, {outgoing} out</span>
                </a>
              </li>
            {/each}
          </ul>
        {/if}
      </section>
    {/if}
  {/snippet}
</Loaded>

<style>
  section {
    display: grid;
    grid-template: 40px minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
    padding: 0 var(--space-3) 0 var(--space-4);
  }

  ul {
    overflow: auto;
  }

  a {
    justify-content: space-between;
    margin: 0 var(--space-2);
  }

  .counts {
    flex: none;
  }
</style>
