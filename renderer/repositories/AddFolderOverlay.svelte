<!-- @component The dialog that adds a folder, and the whole window as a place to drop one. -->
<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import Dialog from '../components/Dialog.svelte';
  import { engine } from '../engine/engine.svelte';
  import { overlay } from '../shell/overlay.svelte';
  import { hrefOf } from '../shell/route';
  import { router } from '../shell/router.svelte';
  import { AddFolder } from './add-folder.svelte';
  import AddFolderForm from './AddFolderForm.svelte';

  const adding = new AddFolder(showProgress);
  let dragging = $state(false);

  function showProgress() {
    close();
    if (router.route.view !== 'start') router.go(hrefOf('home'));
  }

  function close() {
    overlay.open = undefined;
    adding.reset();
  }

  function allowDrop(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    dragging = engine.folders !== undefined;
  }

  async function drop(event: DragEvent) {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    dragging = false;
    if (dropped.length === 0) return;
    event.preventDefault();
    for (const file of dropped) {
      await adding.choose(engine.folders?.pathOf(file));
      if (adding.failure) break;
    }
    if (adding.failure || !engine.folders) overlay.open = 'add-folder';
  }
</script>

<svelte:window
  ondragover={allowDrop}
  ondragleave={({ relatedTarget }) => (dragging &&= relatedTarget !== null)}
  ondrop={drop}
/>

{#if dragging}
  <div class="target"><FolderPlus size={20} />Drop a folder to index it</div>
{/if}

{#if overlay.open === 'add-folder'}
  <Dialog label="Add a folder" onclose={close}>
    <p class="muted">Cairn reads its code and follows every save. It writes nothing there.</p>
    <AddFolderForm {adding} />
  </Dialog>
{/if}

<style>
  .target {
    position: fixed;
    inset: var(--space-2);
    z-index: 2;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    border: 2px solid var(--accent);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--accent-wash) 92%, transparent);
    color: var(--accent);
    font-size: var(--size-heading);
    font-weight: var(--weight-medium);
    pointer-events: none;
  }
</style>
