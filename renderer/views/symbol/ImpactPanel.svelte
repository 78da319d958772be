<script lang="ts">
  import type { Risk, SymbolContext } from '../../../main/code/graph/results';
  import type { Tone } from '../../components/appearance';
  import Badge from '../../components/Badge.svelte';
  import Figures from '../../components/Figures.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { capitalised, counted, figure } from '../../wording';
  import RelatedList from './RelatedList.svelte';

  const LIMIT = 2000;
  const RISK_TONES: Record<Risk['level'], Tone> = {
    low: 'good',
    medium: 'warning',
    high: 'danger',
    unknown: 'neutral',
  };

  interface Props {
    repo: string;
    context: SymbolContext;
  }

  let { repo, context }: Props = $props();

  // Each save gives a new `context`, so this follows saves without listening for them.
  const impact = new Query(() => {
    return engine.invoke('get_impact', { repo_id: repo, symbol: context.symbol.id, limit: LIMIT });
  });
</script>

<Loaded query={impact}>
  {#snippet children({ risk, results, total, files, tests, tests_total, by_distance })}
    <div class="summary">
      <div class="risk">
        <Badge tone={RISK_TONES[risk.level]}>{capitalised(risk.level)} risk</Badge>
        <ul class="small" aria-label="Reasons">
          {#each risk.reasons as reason (reason)}<li>{capitalised(reason)}</li>{/each}
        </ul>
      </div>
      <Figures
        figures={{
          Affected: figure(total),
          Files: figure(files.length),
          Tests: figure(tests_total),
        }}
      />
    </div>
    <RelatedList title="Tests that reach it" {repo} symbols={tests} total={tests_total} />
    {#each by_distance as { distance, confirmed, possible } (distance)}
      <RelatedList
        title="{counted(distance, 'step')} away"
        {repo}
        symbols={results.filter((symbol) => symbol.distance === distance)}
        total={confirmed + possible}
      />
    {/each}
  {/snippet}
</Loaded>

<style>
  .summary {
    display: grid;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
  }

  .risk {
    display: grid;
    justify-items: start;
    gap: 6px;
  }

  ul {
    color: var(--text-secondary);
    overflow-wrap: anywhere;
  }
</style>
