<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import EmptyState from '../components/EmptyState.svelte';
  import { connection } from '../engine/engine.svelte';
  import SignedOut from './SignedOut.svelte';
  import Workspace from './Workspace.svelte';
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
