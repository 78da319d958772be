<script lang="ts">
  import type { AgentCall } from '../../../main/engine/first-agent-call';
  import { symbolHref } from '../../code/symbol-links';
  import Button from '../../components/Button.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import StatusDot from '../../components/StatusDot.svelte';
  import { mostUsedSymbols } from '../../repositories/most-used.svelte';
  import { router } from '../../shell/router.svelte';
  import { moment } from '../../wording';

  interface Props {
    repoId: string;
    firstCall: AgentCall | null;
  }

  let { repoId, firstCall }: Props = $props();

  const mostUsed = mostUsedSymbols(() => repoId, 1);
  const example = $derived(mostUsed.data?.results[0]);
  const question = $derived(
    example
      ? `Using Cairn, what in ${repoId} could break if I change ${example.qualified_name}?`
      : `Using Cairn, what has been indexed in ${repoId}?`,
  );
</script>

<CopyBlock text={question} noun="question" />
<div>
  <StatusDot tone={firstCall ? 'good' : 'neutral'} />
  <p class="small" role="status">
    {#if firstCall}
      An agent called <code>{firstCall.operation}</code> at {moment(firstCall.timestamp)}.
    {:else}
      Waiting for an agent's first call
    {/if}
  </p>
  {#if example}
    <Button onclick={() => router.go(symbolHref(repoId, example.id))}>See the answer here</Button>
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control-height);
  }

  p {
    flex: 1;
    color: var(--text-secondary);
  }
</style>
