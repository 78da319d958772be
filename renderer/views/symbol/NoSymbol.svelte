<script lang="ts">
  import Waypoints from '@lucide/svelte/icons/waypoints';
  import { recentSymbols } from '../../code/recent-symbols';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { useScope } from '../../repositories/scope.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import { SHORTCUTS, keyName } from '../../shell/shortcuts';
  import StartingPoints from './StartingPoints.svelte';
  import Suggestions from './Suggestions.svelte';

  const status = useEngineStatus();
  const scope = useScope();
  const recent = recentSymbols();
</script>

<Page title="Symbol" about={scope.current && [scope.current.repo]}>
  {#if status.query.data?.repositories.length === 0}
    <EmptyState
      icon={Waypoints}
      title="No symbols yet"
      advice="Add a folder, then open any function or class to see what calls it."
    >
      <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
    </EmptyState>
  {:else}
    <EmptyState
      icon={Waypoints}
      title="Open a symbol"
      advice="See what calls it, what it calls and what a change would reach. Press {keyName(
        SHORTCUTS.anywhere.search,
      )} in any view."
    >
      <Button variant="primary" onclick={() => (overlay.open = 'palette')}>Find a symbol</Button>
      {#if recent.data?.length}
        <Suggestions title="Recent" symbols={recent.data} />
      {:else if recent.data && scope.current}
        <StartingPoints repo={scope.current.repo} />
      {/if}
    </EmptyState>
  {/if}
</Page>
