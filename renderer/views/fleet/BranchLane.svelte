<!-- @component The fleet of one branch: its agents, what they contest, their tasks and locks. -->
<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import LockIcon from '@lucide/svelte/icons/lock';
  import AgentLink from '../../agents/AgentLink.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import { once } from '../../components/once';
  import { counted, moment } from '../../wording';
  import AgentCard from './AgentCard.svelte';
  import { shortName, type Board, type Lane, type Task } from './board';
  import Rows from './Rows.svelte';
  import TaskCells from './TaskCells.svelte';
  import TaskDialog from './TaskDialog.svelte';
  import Touched from './Touched.svelte';
  import { unlock } from './unlock';

  let { board, lane }: { board: Board; lane: Lane } = $props();

  const CARDS_AT_FIRST = 12;
  const RIVALS_SHOWN = 3;
  const CLASSES = {
    B: 'Class B: the work overlaps, and can be merged',
    C: 'Class C: the work collides, and needs a decision',
  };

  const name = $derived(lane.branch || 'Default pool');
  let editing = $state.raw<Task>();
  let showsAll = $state(false);
  const agents = $derived(showsAll ? lane.agents : lane.agents.slice(0, CARDS_AT_FIRST));
</script>

<section class="stack" aria-label={name}>
  <header>
    <GitBranch size={15} />
    <h2 class="truncate">{name}</h2>
    <span class="muted small">{counted(lane.agents.length, 'agent')}</span>
  </header>

  {#if agents.length > 0}
    <ul aria-label="Agents">
      {#each agents as agent (agent.agent_id)}<AgentCard {agent} {board} />{/each}
    </ul>
  {/if}
  {#if agents.length < lane.agents.length}
    <Button variant="quiet" onclick={() => (showsAll = true)}>
      Show all {lane.agents.length} agents
    </Button>
  {/if}

  <Rows title="Contested" items={lane.contested}>
    {#snippet cells({ symbol, conflict_class, agents: rivals }, tabindex)}
      <span class="class" title={CLASSES[conflict_class === 'C' ? 'C' : 'B']}>
        <Badge tone={conflict_class === 'C' ? 'danger' : 'warning'}>
          {conflict_class === 'C' ? 'Collision' : 'Overlap'}
        </Badge>
      </span>
      <Touched repo={board.repo} name={symbol} {tabindex} />
      <span class="wide muted small truncate">
        {symbol.slice(0, -shortName(symbol).length - 1)}
      </span>
      {#each rivals.slice(0, RIVALS_SHOWN) as agent (agent)}<AgentLink
          {agent}
          repo={board.repo}
          {tabindex}
        />{/each}
      {#if rivals.length > RIVALS_SHOWN}
        <span class="muted small">+{rivals.length - RIVALS_SHOWN}</span>
      {/if}
    {/snippet}
  </Rows>

  <Rows title="Tasks" items={lane.tasks}>
    {#snippet cells(task, tabindex)}<TaskCells
        {task}
        {board}
        {tabindex}
        onedit={() => (editing = task)}
      />{/snippet}
  </Rows>

  <Rows title="Locks" items={lane.locks}>
    {#snippet cells(lock, tabindex)}
      <LockIcon size={14} class="muted" />
      <span class="wide code truncate" title={lock.resource}>{lock.resource}</span>
      <AgentLink agent={lock.agent_id} repo={board.repo} {tabindex} />
      <span class="muted small number" title="Unless its holder calls again">
        until {moment(lock.expires_at)}
      </span>
      <Button
        variant="quiet"
        aria-label="Unlock {lock.resource}"
        {tabindex}
        onclick={once(() => unlock(board.repo, lock.resource, lock.branch))}
      >
        Unlock
      </Button>
    {/snippet}
  </Rows>
</section>

{#if editing}<TaskDialog {board} task={editing} onclose={() => (editing = undefined)} />{/if}

<style>
  section {
    gap: var(--space-4);
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    white-space: nowrap;
  }

  header::after {
    content: '';
    flex: 1;
    border-top: 1px solid var(--border);
  }

  h2 {
    font-weight: var(--weight-strong);
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(232px, 1fr));
    gap: var(--space-3);
  }

  .class {
    display: flex;
  }
</style>
