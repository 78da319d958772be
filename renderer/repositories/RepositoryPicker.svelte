<!-- @component Takes a view to another repository. With only one, it is not there. -->
<script lang="ts">
  import { hrefOf } from '../shell/route';
  import { router } from '../shell/router.svelte';

  let { repo, repositories }: { repo: string; repositories: string[] } = $props();
</script>

{#if repositories.length > 1}
  <select
    class="small truncate"
    aria-label="Repository"
    value={repo}
    onchange={({ currentTarget }) =>
      router.go(hrefOf(router.route.view, { repo: currentTarget.value }))}
  >
    {#each repositories as id (id)}<option>{id}</option>{/each}
  </select>
{/if}

<style>
  select {
    max-width: 180px;
    padding: 0 var(--space-1);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font-family: inherit;
  }
</style>
