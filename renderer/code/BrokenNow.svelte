<!-- @component The broken uses of a symbol and in it. Nothing, if there is none. -->
<script lang="ts">
  import Disclosure from '../components/Disclosure.svelte';
  import { brokenNow } from './broken-now';
  import BrokenUses from './BrokenUses.svelte';

  let { repo, symbol }: { repo: string; symbol: string } = $props();

  const query = brokenNow(
    () => [repo],
    () => symbol,
  );
  const uses = $derived(query.data ?? []);
</script>

{#if uses.length > 0}
  <div data-tone="danger">
    <Disclosure title="Broken now" count={uses.length} open>
      <BrokenUses label="Broken now" {uses} />
    </Disclosure>
  </div>
{/if}

<style>
  div {
    background: var(--tone-wash);
  }

  div > :global(details) {
    border-top: 0;
  }
</style>
