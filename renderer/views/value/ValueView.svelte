<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import Button from '../../components/Button.svelte';
  import Column from '../../components/Column.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Figures from '../../components/Figures.svelte';
  import Heading from '../../components/Heading.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import Page from '../../shell/Page.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { figure } from '../../wording';
  import CallsChart from './CallsChart.svelte';
  import type { Grouping } from './series';
  import UsageTable from './UsageTable.svelte';

  const SPANS = ['7', '30', '90'].map((value) => ({ value, label: `${value} days` }));
  const GROUPINGS = [
    { value: 'tool', label: 'By tool' },
    { value: 'agent', label: 'By agent' },
  ] as const;
  const FACTS = [
    {
      field: 'breaks_caught',
      title: 'Breaks caught',
      meaning: 'Uses that a change was found to break',
    },
    {
      field: 'repeats_averted',
      title: 'Repeats averted',
      meaning: 'Warnings of a dead end, heeded or not',
    },
    {
      field: 'notes_delivered',
      title: 'Notes delivered',
      meaning: 'Each note once for each agent',
    },
  ] as const;

  let span = $state('30');
  let grouping = $state<Grouping>('tool');

  const query = new Query(
    async () => {
      const days = Number(span);
      const [report, timeline] = await Promise.all([
        engine.invoke('get_value_report', { days }),
        engine.invoke('get_call_timeline', { days }),
      ]);
      return { days, report, calls: timeline.results };
    },
    ({ event }) => event === 'calls_recorded',
  );
</script>

<Page title="Value">
  {#snippet actions()}<Segmented label="Span" options={SPANS} bind:value={span} />{/snippet}
  <Loaded {query} rows={6}>
    {#snippet children({ days, report, calls })}
      {#if report.calls === 0 && report.cost_characters === 0}
        <EmptyState
          icon={ChartColumn}
          title="No calls in {days} days"
          advice="What Cairn tells your agents is counted here, and so is the context that it takes up."
        >
          <Button variant="primary" onclick={() => router.go(hrefOf('start'))}>
            Connect an agent
          </Button>
        </EmptyState>
      {:else}
        {const usage = $derived(grouping === 'tool' ? report.by_tool : report.by_agent)}
        <Column width={960}>
          <section class="framed facts" aria-label="What agents were told">
            {#each FACTS as { field, title, meaning } (field)}
              <div>
                <Heading {title} />
                <p class="headline number">{figure(report[field])}</p>
                <p class="muted small">{meaning}</p>
              </div>
            {/each}
          </section>
          {const tokens = $derived(report.estimated_tokens_avoided)}
          <section class="framed" aria-label="Context">
            <div class="estimate">
              <Heading title="Context, an estimate" />
              <p class="headline number">
                {figure(Math.abs(tokens))}
                <span class="muted">
                  tokens {tokens < 0 ? 'more' : 'fewer'} than grep and reads would have taken
                </span>
              </p>
              <p class="muted small">
                Only a look-up of code can save any, by replacing a grep and a short read. The
                figures below are in characters, four to a token.
              </p>
            </div>
            <div class="figures">
              <Figures
                figures={{
                  Answers: figure(report.answer_characters),
                  Hooks: figure(report.hook_characters),
                  'Standing cost': figure(report.standing_characters),
                  'Cairn in all': figure(report.cost_characters),
                  'Grep and reads': figure(report.baseline_characters),
                }}
              />
            </div>
          </section>
          {#if report.calls > 0}
            <section aria-label="Calls">
              <div class="bar">
                <Heading title="Calls each day" />
                <Segmented label="Grouping" options={GROUPINGS} bind:value={grouping} />
              </div>
              <CallsChart {calls} {usage} {grouping} {days} since={report.since} />
            </section>
            <UsageTable {usage} {grouping} />
          {/if}
        </Column>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .headline {
    font-size: var(--size-title);
    font-weight: var(--weight-strong);
  }

  .headline span {
    font-size: var(--size-text);
    font-weight: normal;
  }

  .bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-bottom: var(--space-2);
  }

  .facts {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--space-4);
  }

  .facts,
  .estimate,
  .figures {
    padding: var(--space-4);
  }

  .figures {
    border-top: 1px solid var(--border);
    background: var(--surface-sunken);
  }
</style>
