<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import EmptyState from '../components/EmptyState.svelte';
  import { connection } from '../engine/engine.svelte';
  import { Unreachable } from '../engine/failure';
  import SignedOut from './SignedOut.svelte';
  import { toast } from './toasts.svelte';
  import Workspace from './Workspace.svelte';

  // While the engine is away the window says so anyway, and afterwards it is no longer true.
  $effect(() => {
    if (connection.state === 'disconnected' && toast.failure instanceof Unreachable) {
      toast.failure = undefined;
    }
  });
</script>

{#if connection.state === 'signed-out'}
  <main><SignedOut /></main>
{:else if connection.generation > 0}
  <Workspace />
{:else if connection.state === 'disconnected'}
  <main>
    <EmptyState
      icon={Unplug}
      title="Cairn is not answering"
      advice="Start it again with `cairn serve`. This page connects as soon as it is back."
    />
  </main>
{/if}

<style>
  main {
    height: 100%;
  }
</style>
