<!-- @component What running a symbol leads to, in the order of the source. -->
<script lang="ts">
  import ListTree from '@lucide/svelte/icons/list-tree';
  import type { SymbolContext } from '../../../main/code';
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import Badge from '../../components/Badge.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { counted, figure } from '../../wording';

  const LIMIT = 10_000;

  let { repo, context }: { repo: string; context: SymbolContext } = $props();

  const flow = new Query(() => {
    return engine.invoke('get_process_flow', {
      repo_id: repo,
      symbol: context.symbol.id,
      limit: LIMIT,
    });
  });
</script>

<Loaded query={flow}>
  {#snippet children({ steps, total, deeper_steps })}
    {#if total === 1}
      <EmptyState
        icon={ListTree}
        title="The flow ends here"
        advice="It makes no confirmed call to other code in this repository."
      />
    {:else}
      <div class="flow">
        <p class="muted small number">
          {counted(total - 1, 'step')}{#if deeper_steps > 0}, and {figure(deeper_steps)} further down{/if}
        </p>
        <VirtualList label="Steps" items={steps.slice(1)} rowHeight={26}>
          {#snippet row(step, tabindex)}
            <div class="step" style:--depth={step.depth - 1}>
              <SymbolRow
                symbol={step}
                place="line {step.line}"
                href={symbolHref(repo, step.id)}
                {tabindex}
              >
                {#if step.certainty === 'possible'}<Badge>possible</Badge>{/if}
              </SymbolRow>
            </div>
          {/snippet}
        </VirtualList>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  .flow {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding: 0 var(--space-2);
  }

  p {
    padding: var(--space-2);
  }

  /* One guide line for each level above the step. */
  .step {
    padding-left: calc(var(--depth) * var(--space-3));
    background: repeating-linear-gradient(
        90deg,
        var(--border) 0 1px,
        transparent 1px var(--space-3)
      )
      var(--space-4) 0 / calc(var(--depth) * var(--space-3) - var(--space-2)) 100% no-repeat;
  }
</style>
