<!-- @component The drawing and, beside it, the same places as lists. -->
<script lang="ts">
  import { max } from 'd3';
  import { untrack } from 'svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph } from '../../repositories/engine-status.svelte';
  import type { Atlas } from './atlas.svelte';
  import { byChurn, byCommunity } from './drawing/colouring';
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
  }

  let { atlas, scene, showsChurn }: Props = $props();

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
  const colouring = $derived(commits ? byChurn(commits) : byCommunity);
</script>

<div class="explorer" style:--swatch={commits && 'var(--border-strong)'}>
  <div class="drawing">
    <MapCanvas {exploration} {colouring} {commits} />
    <Trail {exploration} />
    {#if showsChurn && !churn.pending}
      <Legend
        most={max(commits?.values() ?? [])}
        span={churn.data?.max_commits}
        failure={churn.failure}
      />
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
