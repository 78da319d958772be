<!-- @component Somewhere to begin, for a person who has opened no symbol yet. -->
<script lang="ts">
  import { mostUsedSymbols } from '../../repositories/most-used.svelte';
  import Suggestions from './Suggestions.svelte';

  let { repo }: { repo: string } = $props();

  const mostUsed = mostUsedSymbols(() => repo, 6);
  const symbols = $derived((mostUsed.data?.results ?? []).map((symbol) => ({ repo, symbol })));
</script>

<Suggestions title="Most used in {repo}" {symbols} />
