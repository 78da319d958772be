<!-- @component The broken uses of a symbol and in it. Nothing, if there is none. -->
<script lang="ts">
  import Disclosure from '../components/Disclosure.svelte';
  import type { OpenBreak } from './broken-now';
  import BrokenUses from './BrokenUses.svelte';

  let { uses }: { uses: OpenBreak[] } = $props();
</script>

{#if uses.length > 0}
  <div>
    <Disclosure title="Broken now" count={uses.length} open>
      <BrokenUses label="Broken now" {uses} />
    </Disclosure>
  </div>
{/if}

<style>
  div {
    background: var(--danger-wash);
  }

  div > :global(details) {
    border-top: 0;
  }
</style>
