<!-- @component Adds a task or, given one, edits, assigns or deletes it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '../../components/Button.svelte';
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

  const before = untrack(() => ({
    // A field of one line would drop the breaks, and so seem edited.
    title: task?.title.replace(/[\r\n]+/g, ' ') ?? '',
    owner: task?.for ?? task?.agent_id ?? '',
  }));
  let title = $state(before.title);
  let owner = $state(before.owner);
  let isDeleting = $state(untrack(() => task?.status === 'completed'));
  let branch = $state(untrack(() => board.lanes[0]?.branch ?? ''));

  const agent = $derived(board.status.agents.find(({ agent_id }) => agent_id === owner));

  const owners = $derived([
    { value: '', label: 'Any agent' },
    ...board.status.agents.map(({ agent_id }) => ({ value: agent_id, label: agent_id })),
  ]);
  const branches = $derived(
    board.lanes.map(({ branch }) => ({ value: branch, label: branch || 'Default pool' })),
  );

  async function send() {
    const [repo_id, assignee] = [board.repo, { for: agent?.agent_id }];
    if (!task) {
      const fields = { ...assignee, title, branch: agent?.branch ?? branch };
      return engine.invoke('fleet_add_task', { repo_id, ...fields });
    }
    const target = { repo_id, task_id: task.task_id };
    if (title !== before.title) await engine.invoke('fleet_edit_task', { ...target, title });
    if (owner !== before.owner) await engine.invoke('fleet_assign', { ...target, ...assignee });
  }
</script>

{#if task && isDeleting}
  {const { task_id, status, agent_id } = $derived(task)}
  <FormDialog
    label="Delete {task_id}?"
    action="Delete"
    variant="danger"
    send={() => engine.invoke('fleet_delete_task', { repo_id: board.repo, task_id })}
    {onclose}
  >
    <p class="truncate">{task.title}</p>
    {#if status === 'claimed'}
      <Notice tone="warning" message="{agent_id} holds this task, and will be told to stop." />
    {/if}
  </FormDialog>
{:else}
  <FormDialog
    label={task ? `Edit ${task.task_id}` : 'Add a task'}
    action={task ? 'Save' : 'Add'}
    isReady={title.trim() !== ''}
    {send}
    {onclose}
  >
    <Labelled name="Title">
      <TextField label="Title" placeholder="What is to be done" bind:value={title} />
    </Labelled>
    <Labelled name="For"><Select label="For" options={owners} bind:value={owner} /></Labelled>
    {#if !task && !agent && branches.length > 1}
      <Labelled name="Branch">
        <Select label="Branch" options={branches} bind:value={branch} />
      </Labelled>
    {/if}
    {#if task?.agent_id && owner !== before.owner && owner !== task.agent_id}
      <Notice tone="warning" message="{task.agent_id} holds this task, and will lose it." />
    {/if}
    {#snippet aside()}
      {#if task}<Button variant="danger" onclick={() => (isDeleting = true)}>Delete…</Button>{/if}
    {/snippet}
  </FormDialog>
{/if}
