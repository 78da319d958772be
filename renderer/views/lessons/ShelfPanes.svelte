<!-- @component A list beside the thing that is chosen in it. -->
<script lang="ts" generics="Item">
  import SearchX from '@lucide/svelte/icons/search-x';
  import type { Snippet } from 'svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import type { Query } from '../../engine/query.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted } from '../../wording';
  import RowList from './RowList.svelte';
  import { lessonHref, SHELVES, type Row, type Shelf } from './shelves';

  interface Props {
    shelf: Shelf;
    filter: string;
    query: Query<{ results: Item[] }>;
    problems?: string[];
    rowOf: (item: Item) => Row;
    pane: Snippet<[Item]>;
  }

  let { shelf, filter, query, problems = [], rowOf, pane }: Props = $props();

  const all = $derived((query.data?.results ?? []).map((item) => ({ ...rowOf(item), item })));
  const rows = $derived.by(() => {
    const words = filter.toLowerCase().split(/\s+/);
    return all.filter(({ title, about }) =>
      words.every((word) => `${title} ${about}`.toLowerCase().includes(word)),
    );
  });
  const current = $derived(rows.find(({ id }) => id === router.route.params.id) ?? rows[0]);

  const select = (id: string) => router.replace(lessonHref(shelf, id));

  // One that arrives must not take the place of the one that is being read or corrected.
  $effect(() => {
    if (current && !router.route.params.id) select(current.id);
  });
</script>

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
        <div class="panes">
          <RowList label={SHELVES[shelf].label} {rows} currentId={current.id} onselect={select} />
          {#key current.id}{@render pane(current.item)}{/key}
        </div>
      {:else if all.length > 0}
        <EmptyState icon={SearchX} title="Nothing matches" advice="Try fewer words, or a tag." />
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
    height: 100%;
  }

  .problems {
    padding: var(--space-2);
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  .main {
    grid-row: 2;
  }

  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(250px, 36%, 440px) minmax(0, 1fr);
    height: 100%;
  }
</style>
