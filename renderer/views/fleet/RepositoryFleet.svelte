<!-- @component The fleets of one repository, a branch under another, with what happened beside. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../components/Button.svelte';
  import Figures from '../../components/Figures.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import type { Scope } from '../../repositories/scope.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import { figure } from '../../wording';
  import AgentPane from './AgentPane.svelte';
  import { loadBoard, type Board } from './board';
  import BranchLane from './BranchLane.svelte';
  import { changesFleet } from './changes';
  import Decisions from './Decisions.svelte';
  import Journal from './Journal.svelte';
  import Matters from './Matters.svelte';
  import Merges from './Merges.svelte';
  import Nobody from './Nobody.svelte';
  import Sessions from './Sessions.svelte';
  import TaskDialog from './TaskDialog.svelte';

  let { scope }: { scope: Scope } = $props();

  const repo = $derived(scope.repo);
  const agent = $derived(router.route.params.agent);
  let isAdding = $state(false);

  const query = new Query(
    () => loadBoard(engine.invoke, repo),
    (event) => changesFleet(event, repo) || event.event === 'inbox_changed',
  );

  function figuresOf({ status, lanes }: Board) {
    const unfinished = status.tasks.filter((task) => task.status !== 'completed');
    const all = new Set([...status.agents, ...status.sessions].map(({ agent_id }) => agent_id));
    return {
      'Active agents': `${figure(status.active_agents)} of ${figure(all.size + status.totals.agents - status.agents.length)}`,
      'Live intents': figure(status.live_intents),
      Contested: figure(lanes.flatMap(({ contested }) => contested).length),
      'Tasks to do': figure(unfinished.length),
    };
  }
</script>

<Page title="Fleet" {scope}>
  {#snippet actions()}
    <Button icon={Plus} disabled={!query.data} onclick={() => (isAdding = true)}>Add task</Button>
  {/snippet}
  <Loaded {query} rows={8}>
    {#snippet children(board)}
      {const isEmpty = $derived(
        board.lanes.length + board.status.sessions.length + board.decided.length === 0,
      )}
      <div class="panes">
        {#if isEmpty}<div class="none">
            <Nobody {repo} />
          </div>{:else}
          <div class="lanes stack">
            <Figures figures={figuresOf(board)} />
            <Matters {board} />
            <Merges {repo} />
            <Sessions {board} />
            {#each board.lanes as lane (lane.branch)}<BranchLane {board} {lane} />{/each}
            <Decisions {board} />
          </div>
        {/if}
        {#if agent}
          <aside aria-label="Agent">
            {#key agent}<AgentPane {repo} {agent} />{/key}
          </aside>
        {:else if board.lanes.length > 0}
          <aside class="journal" aria-label="Activity"><Journal {board} /></aside>
        {/if}
      </div>
      {#if isAdding}<TaskDialog {board} onclose={() => (isAdding = false)} />{/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .panes {
    display: flex;
    height: 100%;
    container-type: inline-size;
  }

  .lanes {
    flex: 1;
    gap: var(--space-5);
    padding: var(--space-4) var(--space-5) var(--space-6);
    overflow: hidden auto;
  }

  .none {
    flex: 1;
  }

  aside {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    width: clamp(264px, 24cqw, 340px);
    border-left: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  @container (width < 860px) {
    .journal {
      display: none;
    }
  }
</style>
