<script lang="ts">
  import MapIcon from '@lucide/svelte/icons/map';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import RepositoryMap from './RepositoryMap.svelte';

  const status = useEngineStatus();
  const repositories = $derived(status.repositories.map(({ repo_id }) => repo_id));
  const repo = $derived(
    repositories.find((id) => id === router.route.params.repo) ?? repositories[0],
  );
</script>

{#if repo}
  {#key repo}<RepositoryMap {repo} {repositories} />{/key}
{:else}
  <Page title="Map">
    <Loaded query={status.query}>
      <EmptyState
        icon={MapIcon}
        title="Nothing to map yet"
        advice="Add a folder to see the parts of its code, and how they depend on each other."
      >
        <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
      </EmptyState>
    </Loaded>
  </Page>
{/if}
