<script lang="ts">
  import type { WholeExperience } from '../../../main/notes';
  import AgentLink from '../../agents/AgentLink.svelte';
  import AnchorList from '../../code/AnchorList.svelte';
  import Badge from '../../components/Badge.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Part from '../../components/Part.svelte';
  import Prose from '../../components/Prose.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { capitalised, moment, dotted } from '../../wording';
  import ExperienceCorrection from './ExperienceCorrection.svelte';
  import Level from './Level.svelte';
  import Pane from './Pane.svelte';
  import { lessonHref, OUTCOME_TONES } from './shelves';

  let { id }: { id: string } = $props();
  let isCorrecting = $state(false);

  const query = new Query(
    () => engine.invoke('get_experience', { id }),
    ({ event }) => event === 'lessons_changed' || event === 'anchors_changed',
  );

  function factsOf(experience: WholeExperience) {
    const facts = {
      Tags: experience.tags.join(', '),
      Confidence: capitalised(experience.confidence),
      'Estimated as': experience.complexity_estimated?.replace('_', ' '),
      'Turned out': experience.complexity_actual?.replace('_', ' '),
      Used: experience.capabilities_used.join(', '),
      Repository: experience.repo_id,
    };
    return Object.entries(facts).filter(([, value]) => value);
  }
</script>

<Loaded {query}>
  {#snippet children(experience)}
    <Pane
      noun="experience"
      title={experience.description}
      warning="It is erased, also from backups, and it no longer counts towards any pattern."
      ondelete={() => engine.invoke('delete_experience', { id })}
      oncorrect={() => (isCorrecting = true)}
    >
      {#snippet about()}
        <Badge tone={OUTCOME_TONES[experience.outcome]}>{capitalised(experience.outcome)}</Badge>
        {dotted(experience.task_type, moment(experience.recorded_at))}
        {#if experience.agent_id}<AgentLink
            agent={experience.agent_id}
            repo={experience.repo_id}
          />{/if}
      {/snippet}

      <Part title="Next time">
        {#each experience.lessons as lesson, index (index)}
          <p class="lesson framed" dir="auto"><Prose text={lesson} /></p>
        {/each}
      </Part>
      <Part title="Approach" lines={[experience.approach]} />
      {#if experience.patterns.length > 0}
        <Part title="Evidence for">
          {#each experience.patterns as { id, pattern, confidence } (id)}
            <a class="quiet-link" href={lessonHref('patterns', id)}>
              <Level {confidence} /><span><Prose text={pattern} /></span>
            </a>
          {/each}
        </Part>
      {/if}
      <AnchorList repo={experience.repo_id ?? ''} anchors={experience.anchor_states} />
      <dl class="properties">
        {#each factsOf(experience) as [name, value] (name)}
          <dt>{name}</dt>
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

    background: var(--surface-sunken);
  }

  a {
    display: flex;
    align-items: baseline;
    gap: 10px;
  }
</style>
