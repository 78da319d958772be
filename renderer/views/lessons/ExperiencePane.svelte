<script lang="ts">
  import type { WholeExperience } from '../../../main/experience/lesson-operations';
  import { symbolHref } from '../../code/symbol-links';
  import Badge from '../../components/Badge.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Prose from '../../components/Prose.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { capitalised, moment } from '../../wording';
  import ExperienceCorrection from './ExperienceCorrection.svelte';
  import Level from './Level.svelte';
  import Pane from './Pane.svelte';
  import Part from './Part.svelte';
  import { lessonHref, OUTCOME_TONES } from './shelves';

  const ANCHOR_TONES = { fresh: 'good', changed: 'warning', gone: 'danger' } as const;

  let { id }: { id: string } = $props();
  let isCorrecting = $state(false);

  const query = new Query(
    () => engine.invoke('get_experience', { id }),
    ({ event }) => event === 'lessons_changed' || event === 'anchors_changed',
  );

  function factsOf(experience: WholeExperience) {
    const facts = {
      Tags: experience.tags.join(', '),
      Confidence: experience.confidence,
      'Estimated as': experience.complexity_estimated?.replace('_', ' '),
      'Turned out': experience.complexity_actual?.replace('_', ' '),
      Used: experience.capabilities_used.join(', '),
      Repository: experience.repo_id,
      Agent: experience.agent_id,
    };
    return Object.entries(facts).filter(([, value]) => value);
  }
</script>

<Loaded {query}>
  {#snippet children(experience)}
    <Pane
      noun="experience"
      title={experience.description}
      warning="Its file is deleted, and it no longer counts towards any pattern."
      ondelete={() => engine.invoke('delete_experience', { id })}
      oncorrect={() => (isCorrecting = true)}
    >
      {#snippet about()}
        <Badge tone={OUTCOME_TONES[experience.outcome]}>{capitalised(experience.outcome)}</Badge>
        {experience.task_type} · {moment(experience.recorded_at)}
      {/snippet}

      <Part title="Next time">
        {#each experience.lessons as lesson, index (index)}
          <p class="lesson" dir="auto"><Prose text={lesson} /></p>
        {/each}
      </Part>
      <Part title="Approach" lines={[experience.approach]} />
      {#if experience.patterns.length > 0}
        <Part title="Evidence for">
          {#each experience.patterns as { id, pattern, confidence } (id)}
            <a href={lessonHref('patterns', id)}>
              <Level {confidence} /><span><Prose text={pattern} /></span>
            </a>
          {/each}
        </Part>
      {/if}
      {#if experience.anchor_states.length > 0}
        <Part title="Anchors">
          {#each experience.anchor_states as { symbol, state }, index (index)}
            <a href={state === 'gone' ? undefined : symbolHref(experience.repo_id ?? '', symbol)}>
              <code class="truncate">{symbol}</code><Badge tone={ANCHOR_TONES[state]}>
                {state}
              </Badge>
            </a>
          {/each}
        </Part>
      {/if}
      <dl class="small">
        {#each factsOf(experience) as [name, value] (name)}
          <dt class="muted">{name}</dt>
          <dd>{value}</dd>
        {/each}
      </dl>
    </Pane>
    {#if isCorrecting}<ExperienceCorrection
        {experience}
        onclose={() => (isCorrecting = false)}
      />{/if}
  {/snippet}
</Loaded>

<style>
  .lesson {
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-sunken);
    font-size: 14px;
  }

  a {
    display: flex;
    align-items: baseline;
    gap: 10px;
  }

  a[href]:hover {
    color: var(--accent);
  }

  dl {
    display: grid;
    grid-template-columns: 100px minmax(0, 1fr);
    gap: var(--space-1) var(--space-3);
    padding-top: var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
