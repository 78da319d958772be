<!-- @component What can be done with the open document, each by one key. -->
<script lang="ts">
  import type { Opened } from '../../../../main/notes';
  import ActionBar from '../../../components/ActionBar.svelte';
  import Button from '../../../components/Button.svelte';
  import FormDialog from '../../../components/FormDialog.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { plainKeyOf } from '../../../shell/keyboard';
  import { router } from '../../../shell/router.svelte';
  import { type Shortcut, SHORTCUTS, shortcutOf } from '../../../shell/shortcuts';
  import { attempt } from '../../../shell/toasts.svelte';
  import { besideHref, GLOBAL } from '../place';
  import ShareDialog from './ShareDialog.svelte';

  interface Props {
    repo: string;
    memory: Opened;
    onedit: () => void;
    onclose: () => void;
  }

  interface Action {
    label: string;
    shortcut: Shortcut;
    variant?: 'primary' | 'danger';
    run: () => unknown;
  }

  let { repo, memory, onedit, onclose }: Props = $props();

  const KEYS = SHORTCUTS.memory;

  let dialog = $state<'share' | 'erase'>();

  const target = $derived({ repo_id: repo, id: memory.id });
  const actions = $derived((memory.archived ? whenArchived() : whenLive()).filter((it) => !!it));

  function whenLive(): (Action | false)[] {
    const { anchors, pinned, kind, type } = memory;
    const update = (fields: { confirm: true } | { pinned: boolean }) => () =>
      engine.invoke('update_memory', { ...target, ...fields });
    const isStale = anchors.some(({ state }) => state !== 'fresh');
    const isShareable = repo !== GLOBAL && kind === 'memory' && type !== 'preference';
    return [
      isStale && {
        label: 'Still true',
        shortcut: KEYS.confirm,
        variant: 'primary',
        run: update({ confirm: true }),
      },
      { label: 'Edit', shortcut: KEYS.edit, run: onedit },
      kind !== 'wiki' && {
        label: pinned ? 'Unpin' : 'Pin',
        shortcut: KEYS.pin,
        run: update({ pinned: !pinned }),
      },
      isShareable &&
        !isStale && { label: 'Share', shortcut: KEYS.share, run: () => (dialog = 'share') },
      {
        label: 'Forget',
        shortcut: KEYS.forget,
        variant: 'danger',
        run: () => engine.invoke('forget', target),
      },
    ];
  }

  function whenArchived(): (Action | false)[] {
    const askToErase = () => (dialog = 'erase');
    return [
      { label: 'Restore', shortcut: KEYS.restore, variant: 'primary', run: restore },
      { label: 'Erase', shortcut: KEYS.erase, variant: 'danger', run: askToErase },
    ];
  }

  async function restore() {
    const brain = repo;
    const { id } = await engine.invoke('restore_memory', target);
    router.replace(besideHref(brain, id));
  }

  async function erase() {
    await engine.invoke('forget', { ...target, permanent: true });
    onclose();
  }

  function perform({ run }: Action) {
    void attempt(async () => run());
  }

  function performByKey(event: KeyboardEvent) {
    const name = plainKeyOf(event) && shortcutOf(KEYS, event);
    const action = name && actions.find(({ shortcut }) => shortcut === KEYS[name]);
    if (!action || event.repeat) return;
    event.preventDefault();
    perform(action);
  }

  const closeDialog = () => (dialog = undefined);
</script>

<svelte:window onkeydown={performByKey} />

<ActionBar>
  {#each actions as action (action.shortcut)}<Button
      variant={action.variant}
      shortcut={action.shortcut}
      onclick={() => perform(action)}
    >
      {action.label}
    </Button>{/each}
</ActionBar>

{#if dialog === 'share'}
  <ShareDialog {repo} {memory} onclose={closeDialog} />
{:else if dialog === 'erase'}
  <FormDialog
    label="Erase it for good?"
    action="Erase"
    variant="danger"
    send={erase}
    onclose={closeDialog}
  >
    <p class="muted">Its file, its archived copies and its counts go. This cannot be undone.</p>
  </FormDialog>
{/if}
