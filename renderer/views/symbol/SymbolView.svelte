<script lang="ts">
  import { router } from '../../shell/router.svelte';
  import NoSymbol from './NoSymbol.svelte';
  import SymbolPage from './SymbolPage.svelte';

  const { repo, id, line } = $derived(router.route.params);
</script>

{#if repo && id}
  <SymbolPage {repo} {id} line={Number(line) || undefined} />
{:else}
  <NoSymbol />
{/if}
