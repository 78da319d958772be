<script lang="ts">
  import HistoryIcon from '@lucide/svelte/icons/history';
  import ForRepository from '../../repositories/ForRepository.svelte';
  import { router } from '../../shell/router.svelte';
  import FeedPage from './FeedPage.svelte';
  import SymbolReplay from './SymbolReplay.svelte';

  const empty = {
    icon: HistoryIcon,
    title: 'Nothing to replay yet',
    advice: 'Add a folder. Cairn reads its commits, and from then on keeps every save in between.',
  };

  const { repo, id, episode } = $derived(router.route.params);
</script>

{#if repo && id}
  {#key `${repo} ${id} ${episode}`}
    <SymbolReplay {repo} {id} first={Number(episode) || undefined} />
  {/key}
{:else}
  <ForRepository title="Replay" {empty}>
    {#snippet children(scope)}<FeedPage {scope} />{/snippet}
  </ForRepository>
{/if}
