<script lang="ts">
  import type { AgentSetup } from '../../../main/engine/window/agent-setup';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { AGENT_RECIPES } from './agent-recipes';

  let { setup }: { setup: AgentSetup } = $props();

  const options = AGENT_RECIPES.map(({ agent }) => ({ value: agent, label: agent }));
  let chosen = $state(options[0]?.value ?? '');
  const recipe = $derived(AGENT_RECIPES.find(({ agent }) => agent === chosen));
</script>

<div>
  <Segmented label="Agent" {options} bind:value={chosen} />
  {#if recipe}
    <CopyBlock text={recipe.text(setup)} noun={recipe.noun} />
    <p class="muted small">{recipe.instruction}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    gap: var(--space-2);
  }
</style>
