<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import ForRepository from '../../repositories/ForRepository.svelte';
  import RepositoryFleet from './RepositoryFleet.svelte';

  const empty = {
    icon: Bot,
    title: 'No repository yet',
    advice: 'Add a folder to see which agents work in it, and where they meet.',
  };
</script>

<ForRepository title="Fleet" {empty}>
  {#snippet children(scope)}<RepositoryFleet {scope} />{/snippet}
</ForRepository>
