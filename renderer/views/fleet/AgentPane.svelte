<!-- @component What one agent has been doing, whether or not it has joined the fleet. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { rollups, sum } from 'd3';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import { KINDS } from '../../code/hints';
  import { episodeHref } from '../../code/symbol-links';
  import Button from '../../components/Button.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import Part from '../../components/Part.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesHistory } from '../../repositories/engine-status.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { figure, shortMoment } from '../../wording';
  import { feedTitleOf } from '../replay/episodes';

  const DAYS = 30;
  const EPISODES_SEARCHED = 300;
  const ROWS_SHOWN = 8;

  let { repo, agent }: { repo: string; agent: string } = $props();

  const query = new Query(
    async () => {
      const [feed, timeline] = await Promise.all([
        engine.invoke('list_episodes', { repo_id: repo, limit: EPISODES_SEARCHED }),
        engine.invoke('get_call_timeline', { days: DAYS }),
      ]);
      const calls = timeline.results.filter((row) => row.agent === agent);
      const tools = rollups(
        calls,
        (rows) => sum(rows, (row) => row.calls),
        (row) => row.tool,
      );
      return {
        saves: feed.results.filter(({ agent_id }) => agent_id === agent),
        tools: tools.sort(([, a], [, b]) => b - a),
      };
    },
    (event) => event.event === 'calls_recorded' || changesHistory(event, repo),
  );
</script>

<PanelBar>
  <h2 class="truncate">{agent}</h2>
  <Button
    variant="quiet"
    icon={X}
    label="Close"
    onclick={() => router.go(hrefOf('fleet', { repo }))}
  />
</PanelBar>
<div class="parts stack small">
  <Loaded {query}>
    {#snippet children({ saves, tools })}
      <Part title="Latest saves in {repo}">
        {#each saves.slice(0, ROWS_SHOWN) as episode (episode.episode_id)}
          <a class="list-row" href={episodeHref(repo, episode.episode_id)}>
            <HintGlyph look={KINDS[episode.kind]} />
            <span class="code truncate">{feedTitleOf(episode)}</span>
            <time class="muted number">{shortMoment(episode.timestamp)}</time>
          </a>
        {:else}
          <p class="muted">No recent save is known to be its own.</p>
        {/each}
      </Part>
      <Part
        title="Calls in {DAYS} days, in all repositories"
        count={sum(tools, ([, calls]) => calls)}
      >
        {#each tools.slice(0, ROWS_SHOWN) as [tool, calls] (tool)}
          <p class="list-row">
            <code class="truncate">{tool}</code><span class="muted number">{figure(calls)}</span>
          </p>
        {/each}
      </Part>
    {/snippet}
  </Loaded>
</div>

<style>
  h2 {
    flex: 1;
    font-weight: var(--weight-strong);
  }

  .parts {
    gap: var(--space-4);
    padding: var(--space-3) var(--space-4);
    overflow: hidden auto;
  }

  .list-row {
    margin: -3px calc(-1 * var(--space-2));
  }

  .number {
    flex: none;
    margin-left: auto;
  }
</style>
