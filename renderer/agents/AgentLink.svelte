<!-- @component An agent's name, which leads to what it has been doing. -->
<script lang="ts">
  import Swatch from '../components/Swatch.svelte';
  import { colourOfAgent } from './agent-hues';
  import { agentHref } from './agent-links';

  interface Props {
    agent: string;
    repo?: string | null;
    tabindex?: 0 | -1;
  }

  let { agent, repo, tabindex }: Props = $props();
</script>

<a class="quiet-link" href={agentHref(agent, repo)} title={agent} {tabindex} draggable="false">
  <Swatch colour={colourOfAgent(agent)} />
  <span class="truncate">{agent}</span>
</a>

<style>
  a {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    min-width: 20px;
    max-width: min(100%, 200px);
    min-height: 24px;
  }
</style>
