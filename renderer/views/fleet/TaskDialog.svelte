<!-- @component Adds a task or, given one, assigns it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Failure } from '../../engine/failure';
  import type { Board, Task } from './board';

  interface Props {
    board: Board;
    task?: Task;
    onclose: () => void;
  }

  let { board, task, onclose }: Props = $props();

  let title = $state('');
  let owner = $state(untrack(() => task?.for ?? task?.agent_id ?? ''));
  let branch = $state(untrack(() => board.lanes[0]?.branch ?? ''));
  let failure = $state.raw<Failure>();
  let isSending = $state(false);

  const agent = $derived(board.status.agents.find(({ agent_id }) => agent_id === owner));

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const common = { repo_id: board.repo, for: agent?.agent_id };
    isSending = true;
    try {
      await (task
        ? engine.invoke('fleet_assign', { ...common, task_id: task.task_id })
        : engine.invoke('fleet_add_task', { ...common, title, branch: agent?.branch ?? branch }));
      onclose();
    } catch (thrown) {
      failure = Failure.from(thrown);
      isSending = false;
    }
  }
</script>

<Dialog label={task ? `Assign ${task.task_id}: ${task.title}` : 'Add a task'} {onclose}>
  <form onsubmit={submit}>
    {#if !task}
      <TextField label="Title" placeholder="What is to be done" required bind:value={title} />
    {/if}
    <label class="small">
      <span class="muted">For</span>
      <select class="field" bind:value={owner}>
        <option value="">Any agent</option>
        {#each board.status.agents as { agent_id } (agent_id)}
          <option value={agent_id}>{agent_id}</option>
        {/each}
      </select>
    </label>
    {#if !task && !agent && board.lanes.length > 1}
      <label class="small">
        <span class="muted">Branch</span>
        <select class="field" bind:value={branch}>
          {#each board.lanes as lane (lane.branch)}
            <option value={lane.branch}>{lane.branch || 'Default pool'}</option>
          {/each}
        </select>
      </label>
    {/if}
    {#if task?.agent_id && task.agent_id !== owner}
      <Notice tone="warning" message="{task.agent_id} holds this task, and will lose it." />
    {/if}
    {#if failure}<Notice message={failure.message} advice={failure.fix} />{/if}
    <footer>
      <Button onclick={onclose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={isSending}>
        {task ? 'Assign' : 'Add'}
      </Button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: var(--space-3);
  }

  label {
    display: grid;
    grid-template-columns: 56px minmax(0, 1fr);
    align-items: center;
  }

  select {
    height: var(--control-height);
    padding: 0 var(--space-1);
    color: inherit;
    font: inherit;
  }

  footer {
    display: flex;
    justify-content: end;
    gap: var(--space-2);
  }
</style>
