<!-- @component One shelf, with its loading, empty and damaged states. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Split from '../../components/Split.svelte';
  import type { Query } from '../../engine/query.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted } from '../../wording';
  import Level from './Level.svelte';
  import { lessonHref, SHELVES, type LessonRow, type Shelf } from './shelves';

  interface Props {
    shelf: Shelf;
    query: Query<{ results: Item[] }>;
    problems?: string[];
    rowOf: (item: Item) => LessonRow;
    pane: Snippet<[Item]>;
  }

  let { shelf, query, problems = [], rowOf, pane }: Props = $props();

  const rows = $derived((query.data?.results ?? []).map((item) => ({ ...rowOf(item), item })));
  const current = $derived(rows.find(({ id }) => id === router.route.params.id) ?? rows[0]);

  const select = (id: string) => router.replace(lessonHref(shelf, id));

  // One that arrives must not take the place of the one that is being read or corrected.
  $effect(() => {
    if (current && !router.route.params.id) select(current.id);
  });
</script>

{#snippet level({ confidence = 'low' }: LessonRow)}<Level {confidence} />{/snippet}

<div class="shelf">
  {#if problems.length > 0}
    <div class="problems">
      <Notice
        tone="warning"
        message="{counted(problems.length, 'damaged file')}, kept as found."
        advice={problems.slice(0, 3).join(' ')}
      />
    </div>
  {/if}
  <div class="main">
    <Loaded {query} rows={6}>
      {#if current}
        <Split
          label={SHELVES[shelf].label}
          items={rows}
          {current}
          rowOf={(row) => row}
          onselect={({ id }) => select(id)}
          mark={shelf === 'patterns' ? level : undefined}
        >
          {#key current.id}{@render pane(current.item)}{/key}
        </Split>
      {:else}
        <EmptyState
          icon={SHELVES[shelf].icon}
          title={SHELVES[shelf].empty}
          advice={SHELVES[shelf].advice}
        />
      {/if}
    </Loaded>
  </div>
</div>

<style>
  .shelf {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  .problems {
    padding: var(--space-2);
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  .main {
    grid-row: 2;
  }
</style>
