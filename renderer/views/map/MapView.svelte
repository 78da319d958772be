<script lang="ts">
  import MapIcon from '@lucide/svelte/icons/map';
  import ForRepository from '../../repositories/ForRepository.svelte';
  import RepositoryMap from './RepositoryMap.svelte';

  const empty = {
    icon: MapIcon,
    title: 'Nothing to map yet',
    advice: 'Add a folder to see the parts of its code, and how they depend on each other.',
  };
</script>

<ForRepository title="Map" {empty}>
  {#snippet children(scope)}<RepositoryMap {scope} />{/snippet}
</ForRepository>
