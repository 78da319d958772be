<script lang="ts">
  import type { WholeContext } from '../../../main/engine/operations/symbol-context';
  import type { OpenBreak } from '../../code/broken-now';
  import BrokenNow from '../../code/BrokenNow.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import FlowPanel from './FlowPanel.svelte';
  import HistoryPanel from './HistoryPanel.svelte';
  import ImpactPanel from './ImpactPanel.svelte';
  import TypesPanel from './TypesPanel.svelte';

  const PANELS = [
    { value: 'impact', label: 'Impact' },
    { value: 'flow', label: 'Flow' },
    { value: 'types', label: 'Types' },
    { value: 'history', label: 'History' },
  ] as const;

  interface Props {
    repo: string;
    context: WholeContext;
    broken: OpenBreak[];
    /** How many of those are uses of it, and not in it. */
    brokenUsers: number;
  }

  let { repo, context, broken, brokenUsers }: Props = $props();
  let panel = $state<(typeof PANELS)[number]['value']>('impact');

  /** What is remembered of a symbol should not hide behind a tab unannounced. */
  const remembered = $derived(context.notes_total + context.dead_ends_total || undefined);
  const options = $derived(
    PANELS.map((each) => (each.value === 'history' ? { ...each, count: remembered } : each)),
  );
</script>

<section aria-label="Details">
  <PanelBar>
    <Segmented label="Details" {options} bind:value={panel} />
  </PanelBar>
  {#key context.symbol.id}
    <div>
      <BrokenNow uses={broken} />
      {#if panel === 'impact'}
        <ImpactPanel {repo} {context} {brokenUsers} />
      {:else if panel === 'flow'}
        <FlowPanel {repo} {context} />
      {:else if panel === 'history'}
        <HistoryPanel {repo} {context} />
      {:else}
        <TypesPanel {repo} {context} />
      {/if}
    </div>
  {/key}
</section>

<style>
  section {
    --bar-inset: var(--space-2);
    display: flex;
    flex-direction: column;
    border-left: 1px solid var(--border);
  }

  div {
    flex: 1;
    overflow: hidden auto;
  }

  div > :global(details:first-child) {
    border-top: 0;
  }
</style>
