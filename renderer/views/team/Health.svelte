<!-- @component The index against its budget, and the findings that belong to no one entry. -->
<script lang="ts">
  import type { Survey } from '../../../main/team/survey';
  import Badge from '../../components/Badge.svelte';
  import Notice from '../../components/Notice.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { counted, figure } from '../../wording';

  interface Props {
    survey: Survey;
    toReview: number;
    filter: 'all' | 'review';
  }

  let { survey, toReview, filter = $bindable() }: Props = $props();

  const { entries, findings, lines, budget, warnings } = $derived(survey);
  const options = $derived([
    { value: 'all', label: `All ${figure(entries.length)}` },
    { value: 'review', label: `To review ${figure(toReview)}` },
  ] as const);
  const general = $derived(
    findings.filter(({ path }) => !entries.some((entry) => entry.path === path)),
  );
</script>

<div class="bar small">
  <Segmented label="Entries" {options} bind:value={filter} />
  <span class="budget number">
    <span class="muted">Index</span>
    {figure(lines)} of {counted(budget, 'line')}
    <span class="meter">
      <ProgressBar label="Budget used" share={Math.min(1, lines / budget)} />
    </span>
  </span>
  <Badge tone={findings.length > 0 ? 'warning' : 'good'}>
    {findings.length > 0 ? counted(findings.length, 'lint finding') : 'Lint is clean'}
  </Badge>
</div>
{#if general.length + warnings.length > 0}
  <!-- The keyboard can scroll only what it can focus. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <section aria-label="Findings" tabindex="0">
    {#each general as { code, path, message }, index (index)}
      <Notice tone="warning" message={code} advice={`\`${path}\`: ${message}`} />
    {/each}
    {#each warnings as message (message)}<Notice tone="warning" {message} />{/each}
  </section>
{/if}

<style>
  .bar,
  section {
    padding: var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  .bar,
  .budget {
    display: flex;
    align-items: center;
    gap: var(--space-4);
  }

  .budget {
    gap: var(--space-2);
    margin-left: auto;
  }

  .meter {
    width: 96px;
  }

  section {
    display: grid;
    gap: var(--space-1);
    max-height: 132px;
    overflow: auto;
    outline-offset: -2px;
  }
</style>
