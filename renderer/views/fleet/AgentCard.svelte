<!-- @component One agent: its state, its task, and what it means to change. -->
<script lang="ts">
  import AlarmClock from '@lucide/svelte/icons/alarm-clock';
  import { agentHref } from '../../agents/agent-links';
  import type { Tone } from '../../components/appearance';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { router } from '../../shell/router.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { capitalised, moment, percent } from '../../wording';
  import Avatar from './Avatar.svelte';
  import type { Agent, Board } from './board';
  import Touched from './Touched.svelte';

  let { agent, board }: { agent: Agent; board: Board } = $props();

  const INTENTS_SHOWN = 3;
  const TOUCHED_SHOWN = 4;
  const TONES: Record<Agent['status'] | 'stalled', Tone> = {
    active: 'good',
    idle: 'neutral',
    blocked: 'warning',
    stalled: 'danger',
  };

  const { agent_id, task_id, progress, last_call_at } = $derived(agent);
  const standing = $derived(agent.stalled_at ? 'stalled' : agent.status);
  const task = $derived(board.status.tasks.find((each) => each.task_id === task_id));
  const intents = $derived(board.status.intents.filter((each) => each.agent_id === agent_id));
  const next = $derived(
    board.status.tasks.find((each) => each.for === agent_id && each.status === 'open'),
  );
  let waking = $state<string>();

  const wake = () =>
    attempt(async () => {
      const { error } = await engine.invoke('fleet_wake', { repo_id: board.repo, agent: agent_id });
      waking = error ? `Not woken: ${error}.` : 'Its briefing was delivered.';
    });
</script>

<li class={{ chosen: agent_id === router.route.params.agent }} aria-label={agent_id}>
  <header>
    <Avatar agent={agent_id} />
    <div>
      <h3 class="truncate" title={agent_id}>
        <a class="quiet-link" href={agentHref(agent_id, board.repo)}>{agent_id}</a>
      </h3>
      <p class="muted small truncate">
        {last_call_at ? `Last call ${moment(last_call_at)}` : 'Has not called yet'}
      </p>
    </div>
    {#if agent.wake_url}
      <Button variant="quiet" icon={AlarmClock} label="Wake {agent_id}" onclick={wake} />
    {/if}
    <Badge tone={TONES[standing]}>{capitalised(standing)}</Badge>
  </header>

  {#if task}
    <div class="part">
      <p class="line">
        <span class="task" title={task.title}>{task.title}</span>
        <span class="muted small number">{percent(progress ?? 0)}</span>
      </p>
      <ProgressBar label="Progress of {task_id}" share={progress ?? 0} />
    </div>
  {:else if next}
    <p class="muted truncate" title={next.title}>Next: {next.title}</p>
  {:else if intents.length === 0}
    <p class="muted">No task or intent</p>
  {/if}
  {#if agent.blocked_on}<p class="small blocked">Waits for: {agent.blocked_on}</p>{/if}

  {#each intents.slice(-INTENTS_SHOWN) as { id, branch, intent, destructive, assignment, touched } (id)}
    <div class="part intent">
      {#if assignment && assignment !== task?.title}<p class="small assignment" title={assignment}>
          {assignment}
        </p>{/if}
      <p class="touched">
        <Badge tone={destructive ? 'danger' : 'neutral'}>
          {intent.split('/').at(-1)?.replaceAll('_', ' ')}
        </Badge>
        {#if branch !== agent.branch}<Badge>on {branch || 'the default pool'}</Badge>{/if}
        {#each touched.slice(0, TOUCHED_SHOWN) as name (name)}<Touched
            repo={board.repo}
            {name}
          />{/each}
        {#if touched.length > TOUCHED_SHOWN}
          <span class="muted small">and {touched.length - TOUCHED_SHOWN} more</span>
        {/if}
      </p>
    </div>
  {/each}
  {#if intents.length > INTENTS_SHOWN}
    <p class="muted small">and {intents.length - INTENTS_SHOWN} earlier</p>
  {/if}
  {#if waking}<p class="muted small" role="status">{waking}</p>{/if}
</li>

<style>
  li,
  .part {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 6px;
  }

  li {
    gap: var(--space-3);
    max-width: 520px;
    padding: var(--space-3);
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow-control);
  }

  header,
  .line,
  .touched {
    display: flex;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }

  header div,
  .task {
    flex: 1;
    min-width: 0;
  }

  h3 {
    font-weight: var(--weight-strong);
    line-height: 1.3;
  }

  .chosen {
    border-color: var(--accent);
  }

  .intent {
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }

  .touched {
    flex-wrap: wrap;
    column-gap: var(--space-3);
  }

  .line {
    align-items: last baseline;
  }

  .task,
  .assignment,
  .blocked {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .assignment {
    color: var(--text-secondary);
  }

  .blocked {
    color: var(--warning);
  }
</style>
