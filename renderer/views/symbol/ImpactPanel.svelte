<script lang="ts">
  import type { Risk, SymbolContext } from '../../../main/code';
  import type { Tone } from '../../components/appearance';
  import Badge from '../../components/Badge.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { capitalised, counted } from '../../wording';
  import MentionList from './MentionList.svelte';
  import OutsideLists from './OutsideLists.svelte';
  import RelatedList from './RelatedList.svelte';

  const LIMIT = 10_000;
  const RISK_TONES: Record<Risk['level'], Tone> = {
    low: 'good',
    medium: 'warning',
    high: 'danger',
    unknown: 'neutral',
  };

  interface Props {
    repo: string;
    context: SymbolContext;
    brokenUsers: number;
  }

  let { repo, context, brokenUsers }: Props = $props();

  /** The graph may have lost the uses that are broken, so it cannot vouch for a low risk. */
  function withBreaks(risk: Risk): Risk {
    if (brokenUsers === 0) return risk;
    const lacks = `It has ${counted(brokenUsers, 'broken use')}, which the graph may lack.`;
    return risk.level === 'low'
      ? { level: 'unknown', reasons: [lacks] }
      : { ...risk, reasons: [...risk.reasons, lacks] };
  }

  // Each save gives a new `context`, so this follows saves without listening for them.
  const impact = new Query(() => {
    return engine.invoke('get_impact', { repo_id: repo, symbol: context.symbol.id, limit: LIMIT });
  });
</script>

<Loaded query={impact}>
  {#snippet children({ results, total, files, tests, tests_total, by_distance, ...outside })}
    {const risk = $derived(withBreaks(outside.risk))}
    <div class="summary small">
      <p class="number">
        <Badge tone={RISK_TONES[risk.level]}>{capitalised(risk.level)} risk</Badge>
        {#if total > 0}<span class="truncate">
            {counted(total, 'symbol')} in {counted(files.length, 'file')}
          </span>{/if}
      </p>
      <ul aria-label="Reasons">
        {#each risk.reasons as reason (reason)}<li>{reason}</li>{/each}
        {#if outside.unread}
          <li>
            The graph lacks {counted(outside.unread.total, 'skipped file')}. Home has the list.
          </li>
        {/if}
      </ul>
    </div>
    <MentionList {repo} symbol={outside.symbol} mentions={outside.mentions} />
    <OutsideLists {repo} {outside} />
    <RelatedList title="Tests that reach it" {repo} symbols={tests} total={tests_total} open />
    {#if outside.test_command}
      <div class="summary">
        <CopyBlock text={outside.test_command} noun="command for the first tests" />
      </div>
    {/if}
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
    padding: var(--space-3) var(--space-4);
  }

  p {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    font-weight: var(--weight-medium);
  }

  li {
    position: relative;
    margin-top: 6px;
    padding-left: var(--space-5);
    color: var(--text-secondary);
    overflow-wrap: anywhere;
  }

  li::before {
    content: '';
    position: absolute;
    inset: 7px auto auto 6px;
    width: 4px;
    height: 4px;
    border-radius: 50%;
    background: var(--stroke);
  }
</style>
