<script lang="ts">
  import Cable from '@lucide/svelte/icons/cable';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph, useEngineStatus } from '../../repositories/engine-status.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import ServicePanes from './ServicePanes.svelte';
  import { loadLandscape } from './services';

  const status = useEngineStatus();
  const query = new Query(() => loadLandscape(engine.invoke), changesGraph);
  const isEmpty = $derived(
    query.failure ? query.failure.code === 'not_indexed' : query.data?.services.length === 0,
  );
</script>

<Page title="Services" about={status.repositoryIds}>
  {#if isEmpty}
    <EmptyState
      icon={Cable}
      title="No services yet"
      advice="Add a repository that serves or calls HTTP. Add both ends, and each call is joined to the endpoint that answers it."
    >
      <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
    </EmptyState>
  {:else}
    <Loaded {query} rows={8}>
      {#snippet children(landscape)}<ServicePanes {landscape} />{/snippet}
    </Loaded>
  {/if}
</Page>
