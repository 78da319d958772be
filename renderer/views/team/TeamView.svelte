<script lang="ts">
  import BookUser from '@lucide/svelte/icons/book-user';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import RepositoryPicker from '../../repositories/RepositoryPicker.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import Store from './Store.svelte';

  const status = useEngineStatus();
  const repositories = $derived(status.repositories.map(({ repo_id }) => repo_id));
  const repo = $derived(
    repositories.find((id) => id === router.route.params.repo) ?? repositories[0],
  );
</script>

<Page title="Team">
  {#snippet actions()}
    {#if repo}<RepositoryPicker {repo} {repositories} />{/if}
  {/snippet}
  {#if repo}
    {#key repo}<Store {repo} />{/key}
  {:else}
    <Loaded query={status.query}>
      <EmptyState
        icon={BookUser}
        title="No repository yet"
        advice="Add a folder to see the facts that its team keeps in `.agents/memory`."
      >
        <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
      </EmptyState>
    </Loaded>
  {/if}
</Page>
