<script lang="ts">
  import Segmented from '../../components/Segmented.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted, figure } from '../../wording';
  import ExperiencePane from './ExperiencePane.svelte';
  import PatternPane from './PatternPane.svelte';
  import PausedPane from './PausedPane.svelte';
  import PlanPane from './PlanPane.svelte';
  import ShelfPanes from './ShelfPanes.svelte';
  import {
    CATEGORY_LABELS,
    lessonHref,
    MOST_LISTED,
    OUTCOME_TONES,
    PLAN_TONES,
    SHELVES,
    type Shelf,
  } from './shelves';

  const all = { limit: MOST_LISTED };
  const after =
    (name: string) =>
    ({ event }: { event: string }) =>
      event === name;
  const queries = {
    patterns: new Query(() => engine.invoke('list_patterns', all), after('lessons_changed')),
    experiences: new Query(() => engine.invoke('list_experiences', all), after('lessons_changed')),
    plans: new Query(() => engine.invoke('list_plans', all), after('plan_changed')),
    paused: new Query(() => engine.invoke('list_paused_work', all), after('paused_work_changed')),
  };
  const shelves = Object.keys(SHELVES) as Shelf[];

  let filter = $state('');

  /** It opens on the first shelf that holds anything. */
  const shelf = $derived(
    shelves.find((each) => each === router.route.params.shelf) ??
      shelves.find((each) => queries[each].data?.total !== 0) ??
      'patterns',
  );
  const options = $derived(
    shelves.map((value) => {
      const total = queries[value].data?.total;
      return {
        value,
        label: total ? `${SHELVES[value].label} ${figure(total)}` : SHELVES[value].label,
      };
    }),
  );
  const damage = $derived(
    (queries.patterns.data?.problems ?? []).map(({ path, message }) => `\`${path}\` ${message}`),
  );

  // A link to another shelf must not lead to something that the filter hides.
  $effect(() => {
    void shelf;
    filter = '';
  });
</script>

<Page title="Lessons">
  {#snippet actions()}
    <div class="controls">
      <TextField label="Filter" placeholder="Filter" type="search" bind:value={filter} />
      <Segmented
        label="Show"
        {options}
        bind:value={() => shelf, (next) => router.go(lessonHref(next))}
      />
    </div>
  {/snippet}

  {#if shelf === 'patterns'}
    <ShelfPanes
      {shelf}
      {filter}
      query={queries.patterns}
      problems={damage}
      rowOf={({ id, pattern, category, occurrences, confidence, last_reinforced, tags }) => ({
        id,
        title: pattern,
        about: [CATEGORY_LABELS[category], counted(occurrences, 'task'), ...tags].join(' · '),
        time: last_reinforced,
        confidence,
      })}
    >
      {#snippet pane(pattern)}
        <PatternPane {pattern} experiences={queries.experiences.data?.results ?? []} />
      {/snippet}
    </ShelfPanes>
  {:else if shelf === 'experiences'}
    <ShelfPanes
      {shelf}
      {filter}
      query={queries.experiences}
      problems={damage}
      rowOf={({ id, description, outcome, task_type, lessons, tags, recorded_at }) => ({
        id,
        title: description,
        about: [outcome, task_type, ...tags, ...lessons].join(' · '),
        time: recorded_at,
        tone: OUTCOME_TONES[outcome],
      })}
    >
      {#snippet pane({ id })}<ExperiencePane {id} />{/snippet}
    </ShelfPanes>
  {:else if shelf === 'plans'}
    <ShelfPanes
      {shelf}
      {filter}
      query={queries.plans}
      rowOf={({ plan_id, title, status, steps, updated_at }) => ({
        id: plan_id,
        title,
        about: `${status} · ${counted(steps.length, 'step')}`,
        time: updated_at,
        tone: PLAN_TONES[status],
      })}
    >
      {#snippet pane(plan)}<PlanPane {plan} />{/snippet}
    </ShelfPanes>
  {:else}
    <ShelfPanes
      {shelf}
      {filter}
      query={queries.paused}
      problems={queries.paused.data?.problems}
      rowOf={({ state_id, next_step, skill, repo_id, agent_id, timestamp }) => ({
        id: state_id,
        title: next_step,
        about: [skill, repo_id, agent_id].filter(Boolean).join(' · '),
        time: timestamp,
      })}
    >
      {#snippet pane(work)}<PausedPane {work} />{/snippet}
    </ShelfPanes>
  {/if}
</Page>

<style>
  .controls {
    display: grid;
    grid-template-columns: clamp(90px, 12vw, 200px) auto;
    align-items: center;
    gap: var(--space-3);
  }
</style>
