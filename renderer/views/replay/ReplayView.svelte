<script lang="ts">
  import HistoryIcon from '@lucide/svelte/icons/history';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import FeedPage from './FeedPage.svelte';
  import SymbolReplay from './SymbolReplay.svelte';

  const status = useEngineStatus();
  const repositories = $derived(status.repositories.map(({ repo_id }) => repo_id));
  const { id, episode } = $derived(router.route.params);
  const repo = $derived(router.route.params.repo ?? repositories[0]);
</script>

{#if repo && id}
  {#key `${repo} ${id} ${episode}`}<SymbolReplay
      {repo}
      {id}
      first={Number(episode) || undefined}
    />{/key}
{:else if repo}
  {#key repo}<FeedPage {repo} {repositories} />{/key}
{:else}
  <Page title="Replay">
    <Loaded query={status.query}>
      <EmptyState
        icon={HistoryIcon}
        title="Nothing to replay yet"
        advice="Add a folder. Cairn reads its commits, and from then on keeps every save in between."
      >
        <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
      </EmptyState>
    </Loaded>
  </Page>
{/if}
