<!-- @component What the colours mean when they show agents. -->
<script lang="ts">
  import AgentLink from '../../agents/AgentLink.svelte';
  import Swatch from '../../components/Swatch.svelte';
  import type { Failure } from '../../engine/failure';
  import { counted } from '../../wording';
  import type { AgentFiles } from './drawing/colouring';
  import Floating from './Floating.svelte';

  let { agents, failure }: { agents: AgentFiles[]; failure?: Failure } = $props();

  const MOST_SHOWN = 10;
</script>

<Floating corner="bottom left">
  {#if failure}
    <p role="alert">{failure.message}</p>
  {:else if agents.length === 0}
    <p class="muted">No agent has a live intent or a lock on these files.</p>
  {:else}
    <ul aria-label="Agents at work">
      {#each agents.slice(0, MOST_SHOWN) as { agent_id, files } (agent_id)}
        <li title={files.slice(0, MOST_SHOWN).join('\n')}>
          <AgentLink agent={agent_id} />
          <span class="muted">{counted(files.length, 'file')}</span>
        </li>
      {/each}
      {#if agents.length > MOST_SHOWN}
        <li class="muted">and {agents.length - MOST_SHOWN} more</li>
      {/if}
      <li><Swatch colour="var(--danger)" /> Several agents</li>
    </ul>
  {/if}
</Floating>

<style>
  p,
  ul {
    padding: var(--space-1);
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 260px;
    white-space: nowrap;
  }
</style>
