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
      {#if report.calls === 0}
        <EmptyState
          icon={ChartColumn}
          title="No calls in {days} days"
          advice="Each call that an agent makes is counted here, with an estimate of the reading that it saved."
        >
          <Button variant="primary" onclick={() => router.go(hrefOf('start'))}>
            Connect an agent
          </Button>
        </EmptyState>
      {:else}
        {const usage = $derived(grouping === 'tool' ? report.by_tool : report.by_agent)}
        <Column width={960}>
          <div class="framed">
            <section class="estimate" aria-label="Context avoided">
              <Heading title="Context avoided, an estimate" />
              <p class="headline number">
                {figure(report.estimated_tokens_avoided)} <span class="muted">tokens</span>
              </p>
              <p class="muted small">It is {report.formula}.</p>
            </section>
            <div class="figures">
              <Figures
                figures={{
                  Calls: figure(report.calls),
                  'Graph facts': figure(report.graph_facts),
                  'Files referred to': figure(report.files_referred),
                  'Characters in them': figure(report.file_characters),
                  'Characters answered': figure(report.answer_characters),
                }}
              />
            </div>
          </div>
          <section aria-label="Calls">
            <div class="bar">
              <Heading title="Calls each day" />
              <Segmented label="Grouping" options={GROUPINGS} bind:value={grouping} />
            </div>
            <CallsChart {calls} {usage} {grouping} {days} since={report.since} />
          </section>
          <UsageTable {usage} {grouping} />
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

  .estimate,
  .figures {
    padding: var(--space-4);
  }

  .figures {
    border-top: 1px solid var(--border);
    background: var(--surface-sunken);
  }
</style>
