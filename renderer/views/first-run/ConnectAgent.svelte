<script lang="ts">
  import type { AgentSetup } from '../../../main/engine/operations/window/agent-setup';
  import AgentList from '../../agents/AgentList.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import Disclosure from '../../components/Disclosure.svelte';

  let { setup }: { setup: AgentSetup } = $props();
</script>

<div class="framed">
  <AgentList />
  <Disclosure title="Any other agent that speaks MCP">
    <CopyBlock
      text={JSON.stringify({ mcpServers: { cairn: setup.bridge } }, null, 2)}
      noun="configuration"
    />
  </Disclosure>
</div>
