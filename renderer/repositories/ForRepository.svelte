<!-- @component A view of the repository in the address, or the first. With none, it asks for one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from '../components/appearance';
  import Button from '../components/Button.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { overlay } from '../shell/overlay.svelte';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import { useEngineStatus } from './engine-status.svelte';

  interface Props {
    title: string;
    empty: { icon: Icon; title: string; advice: string };
    children: Snippet<[repo: string, repositories: string[]]>;
  }

  let { title, empty, children }: Props = $props();

  const status = useEngineStatus();
  const repositories = $derived(status.repositories.map(({ repo_id }) => repo_id));
  const repo = $derived(
    repositories.find((id) => id === router.route.params.repo) ?? repositories[0],
  );
</script>

{#if repo}
  {#key repo}{@render children(repo, repositories)}{/key}
{:else}
  <Page {title}>
    <Loaded query={status.query}>
      <EmptyState {...empty}>
        <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
      </EmptyState>
    </Loaded>
  </Page>
{/if}
