<script lang="ts">
  import Segmented from '../../components/Segmented.svelte';
  import Toolbar from '../../components/Toolbar.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted, capitalised, dotted } from '../../wording';
  import SearchButton from '../brain/SearchButton.svelte';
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

  /** A link from a symbol or the Inbox names a lesson, and no shelf. */
  const isExperience = $derived(
    queries.experiences.data?.results.some(({ id }) => id === router.route.params.id),
  );
  /** It opens on the first shelf that holds anything. */
  const shelf = $derived(
    shelves.find((each) => each === router.route.params.shelf) ??
      (isExperience ? 'experiences' : undefined) ??
      shelves.find((each) => queries[each].data?.total !== 0) ??
      'patterns',
  );
  const options = $derived(
    shelves.map((value) => {
      return { value, label: SHELVES[value].label, count: queries[value].data?.total || undefined };
    }),
  );
  const damage = $derived(
    (queries.patterns.data?.problems ?? []).map(({ path, message }) => `\`${path}\` ${message}`),
  );
</script>

<Page title="Lessons">
  {#snippet actions()}
    {#if shelf === 'patterns' || shelf === 'experiences'}
      <SearchButton source={shelf === 'patterns' ? 'pattern' : 'lesson'} />
    {/if}
  {/snippet}
  <div>
    <Toolbar>
      <Segmented
        label="Show"
        {options}
        bind:value={() => shelf, (next) => router.go(lessonHref(next))}
      />
    </Toolbar>

    {#if shelf === 'patterns'}
      <ShelfPanes
        {shelf}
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
        query={queries.experiences}
        problems={damage}
        rowOf={({ id, description, outcome, task_type, tags, recorded_at }) => ({
          id,
          title: description,
          about: dotted(capitalised(outcome), task_type, ...tags),
          time: recorded_at,
          tone: OUTCOME_TONES[outcome],
        })}
      >
        {#snippet pane({ id })}<ExperiencePane {id} />{/snippet}
      </ShelfPanes>
    {:else if shelf === 'plans'}
      <ShelfPanes
        {shelf}
        query={queries.plans}
        rowOf={({ plan_id, title, status, steps, updated_at }) => ({
          id: plan_id,
          title,
          about: dotted(capitalised(status), counted(steps.length, 'step')),
          time: updated_at,
          tone: PLAN_TONES[status],
        })}
      >
        {#snippet pane(plan)}<PlanPane {plan} />{/snippet}
      </ShelfPanes>
    {:else}
      <ShelfPanes
        {shelf}
        query={queries.paused}
        problems={queries.paused.data?.problems}
        rowOf={({ state_id, next_step, skill, repo_id, agent_id, timestamp }) => ({
          id: state_id,
          title: next_step,
          about: dotted(capitalised(skill), repo_id, agent_id),
          time: timestamp,
        })}
      >
        {#snippet pane(work)}<PausedPane {work} />{/snippet}
      </ShelfPanes>
    {/if}
  </div>
</Page>

<style>
  div {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
</style>
