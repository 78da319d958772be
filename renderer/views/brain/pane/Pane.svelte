<!-- @component The open document, beside whichever tab is shown. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../../../components/Button.svelte';
  import CopyBlock from '../../../components/CopyBlock.svelte';
  import Heading from '../../../components/Heading.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Skeleton from '../../../components/Skeleton.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { Query } from '../../../engine/query.svelte';
  import { SHORTCUTS } from '../../../shell/shortcuts';
  import { changesBrain } from '../place';
  import Actions from './Actions.svelte';
  import { Edit } from './edit.svelte';
  import Editor from './Editor.svelte';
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

<aside aria-label="Open document">
  <header>
    <span class="code muted truncate" title={id}>{id.replace(/\.archived-\d+$/, '')}</span>
    <Button
      variant="quiet"
      icon={X}
      label="Close"
      shortcut={SHORTCUTS.brain.close}
      onclick={onclose}
    />
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <article tabindex="0">
    {#if query.failure}
      <Notice message={query.failure.message}>
        <Button variant="quiet" onclick={query.refresh}>Try again</Button>
      </Notice>
    {/if}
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
  </article>
  {#if memory && !isEditing}
    <Actions {repo} {memory} onedit={() => edit.open(memory)} {onclose} />
  {/if}
</aside>

<style>
  aside {
    display: grid;
    grid-template: 40px minmax(0, 1fr) auto / minmax(0, 1fr);
    border-left: 1px solid var(--border);
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    padding: 0 var(--space-3) 0 var(--space-5);
  }

  article {
    display: grid;
    grid: auto-flow max-content / minmax(0, 1fr);
    gap: var(--space-4);
    padding: var(--space-1) var(--space-5) var(--space-5);
    overflow: hidden auto;
    outline-offset: -2px;
  }
</style>
