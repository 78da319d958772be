<!-- @component Takes a view to another repository. With only one, it is not there. -->
<script lang="ts">
  import Select from '../components/Select.svelte';
  import { hrefOf } from '../shell/route';
  import { router } from '../shell/router.svelte';

  let { repo, repositories }: { repo: string; repositories: string[] } = $props();
</script>

{#if repositories.length > 1}
  <Select
    label="Repository"
    options={repositories.map((id) => ({ value: id, label: id }))}
    bind:value={() => repo, (id) => router.go(hrefOf(router.route.view, { repo: id }))}
  />
{/if}
