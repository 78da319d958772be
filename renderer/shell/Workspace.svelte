<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../components/Button.svelte';
  import ErrorState from '../components/ErrorState.svelte';
  import Notice from '../components/Notice.svelte';
  import { connection } from '../engine/engine.svelte';
  import { Failure } from '../engine/failure';
  import Palette from '../palette/Palette.svelte';
  import AddFolderOverlay from '../repositories/AddFolderOverlay.svelte';
  import { EngineStatus, provideEngineStatus } from '../repositories/engine-status.svelte';
  import { rememberScope } from '../repositories/scope.svelte';
  import GlobalKeys from './GlobalKeys.svelte';
  import { overlay } from './overlay.svelte';
  import { hrefOf } from './route';
  import { router } from './router.svelte';
  import ShortcutSheet from './ShortcutSheet.svelte';
  import Sidebar from './Sidebar.svelte';
  import { toast } from './toasts.svelte';
  import { VIEWS } from './views';

  const status = provideEngineStatus(new EngineStatus());
  rememberScope(status);
  const view = $derived(VIEWS.find(({ id }) => id === router.route.view));

  $effect(() => {
    if (view || status.query.pending) return;
    router.replace(hrefOf(firstView()));
  });

  /** An Inbox with no repository is no newcomer's: a damaged database leaves one. */
  function firstView(): string {
    const { data } = status.query;
    if (data?.repositories.length !== 0) return 'home';
    return data.inbox_open > 0 ? 'inbox' : 'start';
  }
</script>

<GlobalKeys />

<div class="workspace">
  <Sidebar current={view} />
  <main>
    {#key view}
      <svelte:boundary>
        {#if view}<view.component />{/if}
        {#snippet failed(error, reset)}
          <ErrorState failure={Failure.from(error)} retry={reset} />
        {/snippet}
      </svelte:boundary>
    {/key}
  </main>
</div>

<div class="toasts">
  {#if connection.state === 'disconnected'}
    <Notice
      tone="warning"
      message="Cairn is not answering."
      advice="What you see may be out of date. This page reconnects as soon as it is back."
    />
  {:else if toast.failure}
    <Notice message={toast.failure.message} advice={toast.failure.fix}>
      <Button
        variant="quiet"
        icon={X}
        label="Dismiss"
        onclick={() => (toast.failure = undefined)}
      />
    </Notice>
  {/if}
</div>

<AddFolderOverlay />
{#if overlay.open === 'palette'}<Palette />{/if}
{#if overlay.open === 'shortcuts'}<ShortcutSheet />{/if}

<style>
  .workspace {
    display: grid;
    grid-template: minmax(0, 1fr) / auto minmax(0, 1fr);
    height: 100%;
  }

  main {
    border-left: 1px solid var(--border);
    background: var(--surface);
    container: view / inline-size;
  }

  .toasts {
    position: fixed;
    right: var(--space-4);
    bottom: var(--space-4);
    z-index: 1;
    max-width: 420px;
    border-radius: var(--radius);
    box-shadow: var(--shadow-overlay);
  }
</style>
