<!-- @component What can be done with the open document, each by one key. -->
<script lang="ts">
  import type { Opened } from '../../../../main/brain/window/opened';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import Key from '../../../components/Key.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { plainKeyOf } from '../../../shell/keyboard';
  import { router } from '../../../shell/router.svelte';
  import { attempt } from '../../../shell/toasts.svelte';
  import Form from '../Form.svelte';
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
    key: string;
    variant?: 'primary' | 'danger';
    run: () => unknown;
  }

  let { repo, memory, onedit, onclose }: Props = $props();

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
        key: 'c',
        variant: 'primary',
        run: update({ confirm: true }),
      },
      { label: 'Edit', key: 'e', run: onedit },
      kind !== 'wiki' && {
        label: pinned ? 'Unpin' : 'Pin',
        key: 'p',
        run: update({ pinned: !pinned }),
      },
      isShareable && !isStale && { label: 'Share', key: 's', run: () => (dialog = 'share') },
      { label: 'Forget', key: 'f', variant: 'danger', run: () => engine.invoke('forget', target) },
    ];
  }

  function whenArchived(): (Action | false)[] {
    const askToErase = () => (dialog = 'erase');
    return [
      { label: 'Restore', key: 'r', variant: 'primary', run: restore },
      { label: 'Erase', key: 'x', variant: 'danger', run: askToErase },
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
    const action = actions.find(({ key }) => key === plainKeyOf(event));
    if (!action || event.repeat) return;
    event.preventDefault();
    perform(action);
  }

  const closeDialog = () => (dialog = undefined);
</script>

<svelte:window onkeydown={performByKey} />

<footer>
  {#each actions as action (action.key)}
    <Button variant={action.variant} aria-keyshortcuts={action.key} onclick={() => perform(action)}>
      {action.label}
      <Key name={action.key.toUpperCase()} />
    </Button>
  {/each}
</footer>

{#if dialog === 'share'}
  <ShareDialog {repo} {memory} onclose={closeDialog} />
{:else if dialog === 'erase'}
  <Dialog label="Erase it for good?" onclose={closeDialog}>
    <Form action="Erase" variant="danger" send={erase} oncancel={closeDialog}>
      <p class="muted">Its file, its archived copies and its counts go. This cannot be undone.</p>
    </Form>
  </Dialog>
{/if}

<style>
  footer {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    padding: var(--space-3) 20px;
    border-top: 1px solid var(--border);
  }
</style>
