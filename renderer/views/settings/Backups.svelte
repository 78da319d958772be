<!-- @component The rows that make a backup and restore one. -->
<script lang="ts">
  import type { StoredBackup } from '../../../main/engine/backup/stored';
  import Button from '../../components/Button.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import Setting from '../../components/Setting.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { megabytes, moment, dotted, dateAndTime } from '../../wording';

  const query = new Query(() => engine.invoke('list_backups', {}));

  let busy = $state(false);
  let chosen = $state.raw<StoredBackup>();
  let awaitsRestart = $state(false);

  async function backUp() {
    busy = true;
    await attempt(() => engine.invoke('create_backup', {}));
    busy = false;
    query.refresh();
  }

  async function restore({ name }: StoredBackup) {
    await engine.invoke('restore_backup', { name });
    awaitsRestart = true;
  }
</script>

<Setting
  label="Memories, history, lessons, the fleet and settings"
  hint={query.data && `Archives are kept in \`${query.data.folder}\`.`}
>
  <Button disabled={busy} onclick={backUp}>{busy ? 'Backing up…' : 'Back up now'}</Button>
  {#snippet below()}
    {#if query.failure}<Notice message={query.failure.message} advice={query.failure.fix} />{/if}
    {#if awaitsRestart}
      <Notice
        tone="warning"
        message="The backup is restored when Cairn next starts."
        advice="The app restarts by itself. In a browser, run `cairn stop` and then `cairn serve`."
      />
    {/if}{/snippet}
</Setting>
{#each query.data?.results ?? [] as backup (backup.name)}
  <Setting
    label={dateAndTime(backup.created_at)}
    hint={dotted(backup.name, megabytes(backup.bytes))}
  >
    <Button disabled={busy} onclick={() => (chosen = backup)}>Restore…</Button>
  </Setting>
{/each}

{#if chosen}
  {const backup = $derived(chosen)}
  <FormDialog
    label="Restore the backup of {moment(backup.created_at)}?"
    action="Restore"
    variant="danger"
    send={() => restore(backup)}
    onclose={() => (chosen = undefined)}
  >
    <p class="muted">
      Cairn restarts. What you have now is moved to the backups folder, and nothing is deleted.
    </p>
  </FormDialog>
{/if}
