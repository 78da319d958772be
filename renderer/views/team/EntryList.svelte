<script lang="ts">
  import type { Survey, SurveyedEntry } from '../../../main/team/survey';
  import type { Decision } from '../../../main/team/writing/prune';
  import ListRow from '../../components/ListRow.svelte';
  import StatusDot from '../../components/StatusDot.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { capitalised } from '../../wording';
  import { concernsOf, DECIDED } from './concerns';

  interface Props {
    survey: Survey;
    entries: SurveyedEntry[];
    current: SurveyedEntry;
    decisions: ReadonlyMap<string, Decision>;
    onselect: (entry: SurveyedEntry) => void;
  }

  const ROW_HEIGHT = 56;

  let { survey, entries, current, decisions, onselect }: Props = $props();
</script>

<div>
  <VirtualList label="Entries" items={entries} rowHeight={ROW_HEIGHT}>
    {#snippet row(entry, tabindex)}
      {const decision = $derived(decisions.get(entry.path))}
      {const marks = $derived(decision ? [DECIDED[decision.action]] : concernsOf(entry, survey))}
      <ListRow
        title={entry.description}
        isCurrent={entry.path === current.path}
        {tabindex}
        onselect={() => onselect(entry)}
      >
        {#if marks.length > 0}<StatusDot tone={decision ? 'accent' : 'warning'} />{/if}
        <span class="truncate">{[capitalised(entry.type), ...marks].join(' · ')}</span>
        <time class="number">{entry.date}</time>
      </ListRow>
    {/snippet}
  </VirtualList>
</div>

<style>
  div {
    border-right: 1px solid var(--border);
  }
</style>
