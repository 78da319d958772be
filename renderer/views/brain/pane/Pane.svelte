<!-- @component The open document, beside whichever tab is shown. -->
<script lang="ts">
  import CopyBlock from '../../../components/CopyBlock.svelte';
  import Heading from '../../../components/Heading.svelte';
  import Skeleton from '../../../components/Skeleton.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { Query } from '../../../engine/query.svelte';
  import { changesBrain } from '../place';
  import Actions from './Actions.svelte';
  import { Edit } from './edit.svelte';
  import Editor from './Editor.svelte';
  import Frame from './Frame.svelte';
  import Reading from './Reading.svelte';

  let { repo, id, onclose }: { repo: string; id: string; onclose: () => void } = $props();

  const query = new Query(
    () => engine.invoke('browse_memory', { repo_id: repo, id }),
    (event) => changesBrain(event, repo) || event.event === 'inbox_changed',
  );
  const edit = new Edit(() => ({ repo, id }), query);
  const memory = $derived(query.failure?.code === 'not_found' ? undefined : query.data);
  const isEditing = $derived(edit.isOpen && !memory?.archived);
</script>

<Frame name={id.replace(/\.archived-\d+$/, '')} {query} {onclose}>
  {#if memory && edit.draft && isEditing}
    <Editor {memory} {edit} bind:draft={edit.draft} />
  {:else if memory}
    <Reading {repo} {memory} hasDraft={edit.draft !== undefined} />
  {:else if !query.failure}
    <Skeleton />
  {:else if edit.draft}
    <Heading title="Your unsaved edit" />
    <CopyBlock text={edit.draft.text} noun="text" />
  {/if}
  {#snippet actions()}
    {#if memory && !isEditing}
      <Actions {repo} {memory} onedit={() => edit.open(memory)} {onclose} />
    {/if}
  {/snippet}
</Frame>
