<!-- @component The rows that make a backup, restore one, and call that off or take it back. -->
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

  const KINDS = {
    archive: 'Made by you',
    automatic: 'Automatic',
    set_aside: 'Set aside by a restore',
  };
  const HOLDS = {
    everything: { label: undefined, effect: 'What you have now is' },
    database: {
      label: 'no notes',
      effect: 'Your notes and settings stay. The present database is',
    },
    notes: {
      label: 'notes and settings only',
      effect: 'The database stays. The present notes are',
    },
  };

  const query = new Query(
    () => engine.invoke('list_backups', {}),
    ({ event }) => event === 'restore_changed' || event === 'inbox_changed',
  );
  const { results = [], waiting, restored } = $derived({ ...query.data });
  const replaced = $derived(results.find(({ path }) => path === restored?.kept_at));

  let busy = $state(false);
  let chosen = $state.raw<StoredBackup>();

  async function backUp() {
    busy = true;
    await attempt(() => engine.invoke('create_backup', {}));
    busy = false;
    query.refresh();
  }

  const cancel = () => attempt(() => engine.invoke('cancel_restore', {}));
</script>

<Setting
  label="Memories, history, lessons, the fleet and settings"
  hint={query.data && `Backups are kept in \`${query.data.folder}\`.`}
>
  <Button disabled={busy} onclick={backUp}>{busy ? 'Backing up…' : 'Back up now'}</Button>
  {#snippet below()}
    {#if query.failure}<Notice message={query.failure.message} advice={query.failure.fix} />{/if}
    {#if waiting}
      <Notice
        tone="warning"
        message="The backup of {moment(waiting.created_at)} is about to be restored."
        advice={waiting.restarts_at
          ? 'Cairn restarts within ten seconds.'
          : 'That happens when Cairn next starts.'}
      >
        <Button onclick={cancel}>Cancel the restore</Button>
      </Notice>
    {:else if restored}
      <Notice tone="good" message="The backup of {moment(restored.created_at)} has been restored.">
        {#if replaced}<Button onclick={() => (chosen = replaced)}>Take it back…</Button>{/if}
      </Notice>
    {/if}{/snippet}
</Setting>
{#each results as backup (backup.name)}
  <Setting
    label={dateAndTime(backup.created_at)}
    hint={dotted(
      KINDS[backup.kind],
      HOLDS[backup.holds].label,
      backup.name,
      megabytes(backup.bytes),
    )}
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
    send={() => engine.invoke('restore_backup', { name: backup.name })}
    onclose={() => (chosen = undefined)}
  >
    <p class="muted">
      Cairn restarts after ten seconds. {HOLDS[backup.holds].effect} set aside and listed here, so you
      can go back.
    </p>
  </FormDialog>
{/if}
