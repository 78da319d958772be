<!-- @component The index against its budget, and the findings that belong to no one entry. -->
<script lang="ts">
  import type { Survey } from '../../../main/notes';
  import Badge from '../../components/Badge.svelte';
  import Notice from '../../components/Notice.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Toolbar from '../../components/Toolbar.svelte';
  import { counted, figure } from '../../wording';

  interface Props {
    survey: Survey;
    toReview: number;
    filter: 'all' | 'review';
  }

  let { survey, toReview, filter = $bindable() }: Props = $props();

  const { entries, findings, lines, budget, warnings } = $derived(survey);
  const options = $derived([
    { value: 'all', label: 'All', count: entries.length },
    { value: 'review', label: 'To review', count: toReview },
  ] as const);
  const general = $derived(
    findings.filter(({ path }) => !entries.some((entry) => entry.path === path)),
  );
</script>

<Toolbar>
  <Segmented label="Entries" {options} bind:value={filter} />
  {#snippet end()}<span class="budget number" title="Every agent reads the index as it starts">
      <span class="muted">Index</span>
      {figure(lines)} of {counted(budget, 'line')}
      <span class="meter">
        <ProgressBar label="Budget used" share={Math.min(1, lines / budget)} />
      </span>
    </span>
    <Badge tone={findings.length > 0 ? 'warning' : 'good'}>
      {findings.length > 0 ? counted(findings.length, 'lint finding') : 'Lint is clean'}
    </Badge>{/snippet}
</Toolbar>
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
  .budget {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-right: var(--space-2);
  }

  .meter {
    width: 96px;
  }

  section {
    display: grid;
    gap: var(--space-1);
    max-height: 132px;
    padding: var(--space-2);
    border-bottom: 1px solid var(--border);
    overflow: auto;
    outline-offset: -2px;
  }
</style>
