<!-- @component An agent's name, which leads to what it has been doing. -->
<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import { colourOfHue } from '../components/appearance';
  import Swatch from '../components/Swatch.svelte';
  import { agentHref } from './agent-links';

  interface Props {
    agent: string;
    repo?: string | null;
    /** Its hue in the fleet, where that is known. */
    hue?: number;
    tabindex?: 0 | -1;
  }

  let { agent, repo, hue, tabindex }: Props = $props();
</script>

<a class="quiet-link" href={agentHref(agent, repo)} title={agent} {tabindex} draggable="false">
  {#if hue === undefined}<Bot size={13} />{:else}<Swatch colour={colourOfHue(hue)} />{/if}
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
