<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Button from '../components/Button.svelte';
  import Notice from '../components/Notice.svelte';
  import TextField from '../components/TextField.svelte';
  import { engine } from '../engine/engine.svelte';
  import { attempt } from '../shell/toasts.svelte';
  import { AddFolder } from './add-folder.svelte';

  let { adding = new AddFolder() }: { adding?: AddFolder } = $props();
  const { folders } = engine;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void adding.submit();
  }

  function pick() {
    void attempt(async () => adding.choose(await folders?.pick()));
  }

  function edit(path: string) {
    adding.reset();
    adding.path = path;
  }
</script>

<form onsubmit={submit}>
  {#if folders}
    <div class="drop">
      <Button variant="primary" icon={FolderOpen} onclick={pick}>Choose a folder…</Button>
      <span class="muted small">or drop one anywhere in this window</span>
    </div>
  {/if}
  <div class="typed">
    <TextField
      label="Folder path"
      placeholder={folders ? 'Or type its full path' : 'The full path of a folder'}
      bind:value={() => adding.path, edit}
    />
    <Button
      type="submit"
      variant={folders ? 'default' : 'primary'}
      disabled={adding.busy || adding.path.trim() === ''}
    >
      Add
    </Button>
  </div>
  {#if adding.failure?.code === 'confirmation_required'}
    <Notice tone="warning" message={adding.failure.message} advice="It may take a long time.">
      <Button onclick={() => adding.submit(true)}>Index it anyway</Button>
    </Notice>
  {:else if adding.failure}
    <Notice message={adding.failure.message} advice={adding.failure.fix} />
  {/if}
</form>

<style>
  form {
    display: grid;
    gap: var(--space-2);
    width: 100%;
  }

  .drop {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: var(--space-3);
    padding: var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }

  .typed {
    display: flex;
    gap: var(--space-2);
  }
</style>
