<!-- @component One repository's team memory. Decisions are gathered, and then make one commit. -->
<script lang="ts">
  import BookUser from '@lucide/svelte/icons/book-user';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { Decision } from '../../../main/notes';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Split from '../../components/Split.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { drafts } from '../../shell/drafts.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { concernsOf, rowOf } from './concerns';
  import EntryPane from './EntryPane.svelte';
  import Health from './Health.svelte';
  import PruneBar from './PruneBar.svelte';

  let { repo }: { repo: string } = $props();

  const query = new Query(
    () => engine.invoke('get_team_memory', { repo_id: repo }),
    (event) =>
      (event.event === 'team_memory_changed' || event.event === 'anchors_changed') &&
      event.repo_id === repo,
  );
  const draft = `team:${untrack(() => repo)}`;
  const decisions = new SvelteMap<string, Decision>(JSON.parse(drafts.read(draft) ?? '[]'));
  let filter = $state<'all' | 'review'>('all');

  // A pull may take away an entry that a decision is waiting on.
  $effect(() => {
    const { entries } = query.data ?? {};
    if (!entries) return;
    const exists = (path: string) => entries.some((entry) => entry.path === path);
    for (const { name, into = name } of decisions.values()) {
      if (!exists(name) || !exists(into)) decisions.delete(name);
    }
  });

  $effect(() => {
    if (decisions.size > 0) drafts.keep(draft, JSON.stringify([...decisions]));
    else drafts.drop(draft);
  });
</script>

<Loaded {query} rows={6}>
  {#snippet children(survey)}
    {const doubtful = $derived(
      survey.entries.filter((entry) => concernsOf(entry, survey).length > 0),
    )}
    {const entries = $derived(filter === 'all' ? survey.entries : doubtful)}
    {const current = $derived(
      entries.find(({ path }) => path === router.route.params.id) ?? entries[0],
    )}
    <div class="store">
      <div>
        {#if survey.exists}<Health {survey} toReview={doubtful.length} bind:filter />{/if}
      </div>
      {#if current}
        <Split
          label="Entries"
          items={entries}
          {current}
          rowOf={(entry) => rowOf(entry, survey, decisions.get(entry.path))}
          onselect={({ path }) => router.replace(hrefOf('team', { repo, id: path }))}
        >
          {#key current.path}<EntryPane {repo} {survey} entry={current} {decisions} />{/key}
        </Split>
      {:else if survey.entries.length > 0}
        <EmptyState
          icon={CircleCheck}
          title="Nothing to review"
          advice="Entries come here when their code changes, when they repeat another, or after six months."
        />
      {:else}
        <EmptyState
          icon={BookUser}
          title="No team memory yet"
          advice="Ask an agent to keep a hard-won fact for the team, or share one from the Brain. It is committed to `.agents/memory`, and reaches your team with their next pull."
        />
      {/if}
      <PruneBar {repo} {decisions} />
    </div>
  {/snippet}
</Loaded>

<style>
  .store {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
</style>
