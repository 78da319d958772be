<!-- @component Adds a task or, given one, assigns it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Labelled from '../../components/Labelled.svelte';
  import Notice from '../../components/Notice.svelte';
  import Select from '../../components/Select.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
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

  const agent = $derived(board.status.agents.find(({ agent_id }) => agent_id === owner));

  const owners = $derived([
    { value: '', label: 'Any agent' },
    ...board.status.agents.map(({ agent_id }) => ({ value: agent_id, label: agent_id })),
  ]);
  const branches = $derived(
    board.lanes.map(({ branch }) => ({ value: branch, label: branch || 'Default pool' })),
  );

  function send() {
    const common = { repo_id: board.repo, for: agent?.agent_id };
    return task
      ? engine.invoke('fleet_assign', { ...common, task_id: task.task_id })
      : engine.invoke('fleet_add_task', { ...common, title, branch: agent?.branch ?? branch });
  }
</script>

<FormDialog
  label={task ? `Assign ${task.task_id}: ${task.title}` : 'Add a task'}
  action={task ? 'Assign' : 'Add'}
  isReady={task !== undefined || title.trim() !== ''}
  {send}
  {onclose}
>
  {#if !task}<Labelled name="Title">
      <TextField label="Title" placeholder="What is to be done" bind:value={title} />
    </Labelled>{/if}
  <Labelled name="For"><Select label="For" options={owners} bind:value={owner} /></Labelled>
  {#if !task && !agent && branches.length > 1}
    <Labelled name="Branch">
      <Select label="Branch" options={branches} bind:value={branch} />
    </Labelled>
  {/if}
  {#if task?.agent_id && task.agent_id !== owner}
    <Notice tone="warning" message="{task.agent_id} holds this task, and will lose it." />
  {/if}
</FormDialog>
