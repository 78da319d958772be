<!-- @component The drawing and, beside it, the same places as lists. -->
<script lang="ts">
  import { max } from 'd3';
  import { untrack } from 'svelte';
  import { hueOfAgent } from '../../agents/agent-hues';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph } from '../../repositories/engine-status.svelte';
  import { changesFleet } from '../fleet/changes';
  import AgentLegend from './AgentLegend.svelte';
  import type { Atlas } from './atlas.svelte';
  import { byAgent, byChurn, byCommunity } from './drawing/colouring';
  import { Exploration } from './exploration.svelte';
  import Legend from './Legend.svelte';
  import MapCanvas from './MapCanvas.svelte';
  import MapPanel from './MapPanel.svelte';
  import type { Scene } from './scene';
  import Trail from './Trail.svelte';

  interface Props {
    atlas: Atlas;
    scene: Scene;
    showsChurn: boolean;
    showsAgents: boolean;
  }

  let { atlas, scene, showsChurn, showsAgents }: Props = $props();

  const exploration = new Exploration(
    untrack(() => atlas),
    () => scene,
  );
  const churn = new Query(
    async () => (showsChurn ? engine.invoke('get_map_churn', { repo_id: atlas.repo }) : undefined),
    (event) => event.event !== 'labels_updated' && changesGraph(event, atlas.repo),
  );
  const commits = $derived(
    showsChurn && churn.data
      ? new Map(churn.data.files.filter(([path]) => scene.files.has(path)))
      : undefined,
  );
  const fleet = new Query(
    async () =>
      showsAgents ? engine.invoke('get_map_agents', { repo_id: atlas.repo }) : undefined,
    (event) => showsAgents && changesFleet(event, atlas.repo),
  );
  const agents = $derived(
    (fleet.data?.agents ?? [])
      .filter(({ files }) => files.length > 0)
      .map((agent) => ({ ...agent, hue: hueOfAgent(agent.agent_id) })),
  );
  const colouring = $derived.by(() => {
    if (showsAgents) return byAgent(agents);
    // Until the counts come it is grey, as a community's colour would be read as churn.
    return showsChurn ? byChurn(commits ?? new Map()) : byCommunity;
  });
</script>

<div
  class="explorer"
  style:--swatch={showsChurn || showsAgents ? 'var(--border-strong)' : undefined}
>
  <div class="drawing">
    <MapCanvas {exploration} {colouring} {commits} />
    <Trail {exploration} />
    {#if showsChurn && !churn.pending}
      <Legend
        most={max(commits?.values() ?? [])}
        span={churn.data?.max_commits}
        failure={churn.failure}
      />
    {:else if showsAgents && !fleet.pending}
      <AgentLegend {agents} failure={fleet.failure} />
    {/if}
  </div>
  <MapPanel {exploration} />
</div>

<style>
  .explorer {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(224px, 22cqw, 300px);
    height: 100%;
  }

  .drawing {
    position: relative;
    overflow: hidden;
    background: var(--surface-sunken);
  }
</style>
