<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import ModelNotice from '../../model/ModelNotice.svelte';
  import AddFolderForm from '../../repositories/AddFolderForm.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import ActivityFeed from './ActivityFeed.svelte';
  import Overview from './Overview.svelte';
  import RepositoryCard from './RepositoryCard.svelte';

  const status = useEngineStatus();
</script>

<Page title="Home">
  {#snippet actions()}
    <Button icon={Plus} onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
  {/snippet}

  <Loaded query={status.query} rows={6}>
    {#snippet children({ repositories, slow_files, settings_problems, model })}
      {#if repositories.length === 0}
        <EmptyState
          icon={FolderPlus}
          title="No folders yet"
          advice="Add a repository or any folder of code, and Cairn maps its symbols and calls."
        >
          <AddFolderForm />
        </EmptyState>
      {:else}
        <div class="home">
          <section aria-label="Agents and repositories">
            {#each settings_problems as problem (problem)}
              <Notice tone="warning" message="The settings have a problem." advice={problem} />
            {/each}
            <Overview />
            <ModelNotice {model} />
            {#each repositories as repository (repository.repo_id)}
              <RepositoryCard
                {repository}
                slowFiles={slow_files.filter(({ repo_id }) => repo_id === repository.repo_id)}
                alone={repositories.length === 1}
              />
            {/each}
          </section>
          <ActivityFeed />
        </div>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .home {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(272px, 28%, 400px);
    height: 100%;
  }

  section {
    display: grid;
    grid-auto-rows: max-content;
    grid-template-columns: minmax(0, 960px);
    justify-content: center;
    gap: var(--space-4);
    padding: clamp(var(--space-4), 2cqw, var(--space-6));
    overflow: auto;
  }
</style>
