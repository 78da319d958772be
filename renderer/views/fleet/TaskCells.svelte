<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import AgentLink from '../../agents/AgentLink.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import { once } from '../../components/once';
  import { capitalised, percent } from '../../wording';
  import type { Board, Task } from './board';
  import { unlock } from './unlock';

  interface Props {
    task: Task;
    board: Board;
    tabindex: 0 | -1;
    onedit: () => void;
  }

  let { task, board, tabindex, onedit }: Props = $props();

  const GLYPHS = { open: Circle, claimed: CircleDot, completed: CircleCheck };

  const { task_id, status, after } = $derived(task);
  const Glyph = $derived(GLYPHS[status]);
  const agent = $derived(task.agent_id ?? task.for);
  const isWaiting = $derived(
    board.status.tasks.some((other) => other.task_id === after && other.status !== 'completed'),
  );
</script>

<span class={['glyph', status]} role="img" aria-label={capitalised(status)}>
  <Glyph size={14} />
</span>
<span class="own id muted code truncate" title={task_id}>{task_id}</span>
<span class={['wide truncate', { muted: status === 'completed' }]} title={task.title}>
  {task.title}
</span>
{#if isWaiting}<span class="id muted small truncate">after {after}</span>{/if}
{#if task.stalled_at}<Badge tone="danger">Stalled</Badge>{/if}
{#if status === 'claimed'}<span class="muted small number">{percent(task.progress)}</span>{/if}
<span class="agent">
  {#if agent}<AgentLink {agent} repo={board.repo} {tabindex} />{:else}<span class="muted small">
      Anyone
    </span>{/if}
</span>
<span class="actions">
  {#if status === 'claimed'}
    <Button
      variant="quiet"
      icon={LockOpen}
      label="Unlock {task_id}"
      {tabindex}
      onclick={once(() => unlock(board.repo, task_id))}
    />
  {/if}
  <Button
    variant="quiet"
    icon={status === 'completed' ? Trash : Pencil}
    label="{status === 'completed' ? 'Delete' : 'Edit'} {task_id}"
    {tabindex}
    onclick={onedit}
  />
</span>

<style>
  .glyph,
  .actions,
  .agent {
    display: flex;
    flex: none;
  }

  .open {
    color: var(--stroke);
  }

  .claimed {
    color: var(--accent);
  }

  .completed {
    color: var(--good);
  }

  .id {
    max-width: 110px;
  }

  .own {
    flex: none;
    min-width: 32px;
  }

  .agent {
    width: clamp(112px, 20%, 180px);
    margin-left: var(--space-2);
  }

  .actions {
    justify-content: end;
    width: calc(2 * var(--control-height));
  }
</style>
