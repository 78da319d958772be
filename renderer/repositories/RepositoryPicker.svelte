<!-- @component Names a view's repository after its title, and takes the view to another. -->
<script lang="ts">
  import Select from '../components/Select.svelte';
  import { hrefOf } from '../shell/route';
  import { router } from '../shell/router.svelte';
  import type { Scope } from './scope.svelte';

  let { repo, repositories }: Scope = $props();
</script>

{#if repositories.length > 1}
  <Select
    label="Repository"
    options={repositories.map((id) => ({ value: id, label: id }))}
    bind:value={() => repo, (id) => router.go(hrefOf(router.route.view, { repo: id }))}
  />
{:else}
  <span class="muted truncate">{repo}</span>
{/if}
