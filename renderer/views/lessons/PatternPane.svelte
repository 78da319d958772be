<script lang="ts">
  import type { ExperienceBrief, Pattern } from '../../../main/notes';
  import Badge from '../../components/Badge.svelte';
  import Part from '../../components/Part.svelte';
  import Prose from '../../components/Prose.svelte';
  import StatusDot from '../../components/StatusDot.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { capitalised, dotted, day } from '../../wording';
  import Lifeline from './Lifeline.svelte';
  import Pane from './Pane.svelte';
  import PatternCorrection from './PatternCorrection.svelte';
  import { CATEGORY_LABELS, lessonHref, OUTCOME_TONES } from './shelves';

  let { pattern, experiences }: { pattern: Pattern; experiences: ExperienceBrief[] } = $props();
  let isCorrecting = $state(false);

  const byId = $derived(new Map(experiences.map((each) => [each.id, each])));
  const evidence = $derived(
    pattern.evidence
      .map((each) => ({ ...each, source: byId.get(each.experience_id) }))
      .sort((a, b) => (b.source?.recorded_at ?? '').localeCompare(a.source?.recorded_at ?? '')),
  );
  const notes = $derived(
    Object.entries(pattern.details).flatMap(([name, text]) =>
      typeof text === 'string' && name !== 'last_seen'
        ? [[name.replaceAll('_', ' '), text] as const]
        : [],
    ),
  );
</script>

<Pane
  noun="pattern"
  title={pattern.pattern}
  warning="Its experiences stay, and will not form it again."
  ondelete={() => engine.invoke('delete_pattern', { id: pattern.id })}
  oncorrect={() => (isCorrecting = true)}
>
  {#snippet about()}
    <Badge tone={pattern.category === 'recurring_issues' ? 'warning' : 'neutral'}>
      {CATEGORY_LABELS[pattern.category]}
    </Badge>
    {[pattern.task_type ?? 'imported', ...pattern.tags].join(' · ')}
  {/snippet}

  <Lifeline {pattern} times={evidence.flatMap(({ source }) => source?.recorded_at ?? [])} />
  {#each notes as [name, text] (name)}<Part title={capitalised(name)} lines={[text]} />{/each}
  {#if evidence.length > 0}
    <Part title="Evidence" count={evidence.length}>
      <VirtualList label="Evidence" items={evidence} rowHeight={50} maxRows={6}>
        {#snippet row({ experience_id, lesson, source }, tabindex)}
          <a
            class="list-row"
            href={lessonHref('experiences', experience_id)}
            {tabindex}
            title={lesson}
          >
            <StatusDot tone={source ? OUTCOME_TONES[source.outcome] : 'neutral'} />
            <span class="truncate"><Prose text={lesson} /></span>
            <time class="muted small number">{source && day(source.recorded_at)}</time>
            <span class="task muted small truncate">
              {source ? dotted(capitalised(source.outcome), source.description) : experience_id}
            </span>
          </a>
        {/snippet}
      </VirtualList>
    </Part>
  {/if}
</Pane>

{#if isCorrecting}<PatternCorrection {pattern} onclose={() => (isCorrecting = false)} />{/if}

<style>
  a {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    place-content: center;
    align-items: center;
    gap: 0 10px;
  }

  .task {
    grid-column: 2 / -1;
  }
</style>
