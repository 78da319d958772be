<!-- @component The rows that make a backup and restore one. -->
<script lang="ts">
  import type { StoredBackup } from '../../../main/engine/backup/stored';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { megabytes, moment } from '../../wording';

  const query = new Query(() => engine.invoke('list_backups', {}));

  let busy = $state(false);
  let chosen = $state.raw<StoredBackup>();
  let awaitsRestart = $state(false);

  async function whileBusy(action: () => Promise<unknown>) {
    busy = true;
    await attempt(action);
    busy = false;
    query.refresh();
  }

  async function restore({ name }: StoredBackup) {
    chosen = undefined;
    await engine.invoke('restore_backup', { name });
    awaitsRestart = true;
  }
</script>

<div class="row">
  <div>
    <p>Back up memories, history, lessons, the fleet and settings</p>
    <p class="muted small">Archives are kept in <code>{query.data?.folder}</code>.</p>
  </div>
  <Button disabled={busy} onclick={() => whileBusy(() => engine.invoke('create_backup', {}))}>
    Back up now
  </Button>
</div>
{#if awaitsRestart}
  <div>
    <Notice
      tone="warning"
      message="The backup is restored when Cairn next starts."
      advice="The app restarts by itself. In a browser, run `cairn stop` and then `cairn serve`."
    />
  </div>
{/if}
{#each query.data?.results ?? [] as backup (backup.name)}
  <div class="row">
    <p title={backup.path}>
      {moment(backup.created_at)} <span class="muted small">{megabytes(backup.bytes)}</span>
    </p>
    <Button disabled={busy} onclick={() => (chosen = backup)}>Restore…</Button>
  </div>
{/each}

{#if chosen}
  {const backup = $derived(chosen)}
  <Dialog
    label="Restore the backup of {moment(backup.created_at)}?"
    onclose={() => (chosen = undefined)}
  >
    <p>Cairn restarts. What you have now is moved to the backups folder, and nothing is deleted.</p>
    <div class="buttons">
      <Button onclick={() => (chosen = undefined)}>Cancel</Button>
      <Button variant="danger" onclick={() => whileBusy(() => restore(backup))}>Restore</Button>
    </div>
  </Dialog>
{/if}

<style>
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-4);
    overflow-wrap: anywhere;
  }

  .buttons {
    display: flex;
    justify-content: end;
    gap: var(--space-2);
  }
</style>
