<script lang="ts">
  import BookUser from '@lucide/svelte/icons/book-user';
  import ForRepository from '../../repositories/ForRepository.svelte';
  import Page from '../../shell/Page.svelte';
  import SearchButton from '../brain/SearchButton.svelte';
  import Store from './Store.svelte';

  const empty = {
    icon: BookUser,
    title: 'No repository yet',
    advice: 'Add a folder to see the facts that its team keeps in `.agents/memory`.',
  };
</script>

<ForRepository title="Team" {empty}>
  {#snippet children(scope)}
    <Page title="Team" {scope}>
      {#snippet actions()}<SearchButton
          source="team"
          repo={scope.repo}
        />{/snippet}{#key scope.repo}<Store repo={scope.repo} />{/key}
    </Page>
  {/snippet}
</ForRepository>
