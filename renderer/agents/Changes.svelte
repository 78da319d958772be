<!-- @component What connecting or disconnecting an agent did to its files. -->
<script lang="ts">
  import type { AgentOutcome } from '../../main/agents';
  import Diff from '../code/Diff.svelte';
  import Disclosure from '../components/Disclosure.svelte';
  import Notice from '../components/Notice.svelte';
  import { capitalised } from '../wording';

  let { outcome }: { outcome: AgentOutcome } = $props();

  const isWhole = $derived(outcome.problems.length === 0);
</script>

<div class="stack small" role="status">
  {#each outcome.problems as { file, message, fix } (file)}<Notice {message} advice={fix} />{/each}
  {#if outcome.next_step && isWhole}<p>{outcome.next_step}</p>{/if}
  {#if outcome.changes.length > 0}
    <p>
      {isWhole
        ? "This applies from the agent's next session."
        : 'Only the other files were changed.'}
    </p>
    <Disclosure title="Files changed" count={outcome.changes.length}>
      {#each outcome.changes as { file, change, diff } (file)}
        <p class="file muted">{capitalised(change)} <code>{file}</code></p>
        {#if diff}<div class="framed"><Diff {diff} path={file} /></div>{/if}
      {/each}
    </Disclosure>
  {/if}
</div>

<style>
  div {
    overflow-wrap: anywhere;
  }

  .file {
    padding: var(--space-2) 0 var(--space-1);
  }
</style>
