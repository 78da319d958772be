<!-- @component The notes of every source that match, in the order in which an agent gets them. -->
<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import Badge from '../../components/Badge.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Prose from '../../components/Prose.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted, dotted, figure, shortMoment } from '../../wording';
  import { besideHref, changesNotes, type Source } from './place';
  import { SOURCES } from './sources';
  import { Typing } from './typing.svelte';
  import { doubtAbout, plain, typeName } from './words';

  const MOST_LISTED = 200;

  let { repo, words, source }: { repo: string; words: string; source?: Source } = $props();

  const typed = new Typing(() => words);
  const asked = $derived(typed.settled);

  const query = new Query(find, (event) => changesNotes(event, repo));

  async function find() {
    const input = { repo_id: repo, query: asked, limit: MOST_LISTED };
    if (source === 'archive') {
      const { results, total } = (await engine.invoke('browse_brain', input)).archive;
      return { total, results: results.map((card) => ({ ...card, source: 'archive' as const })) };
    }
    if (!asked && !source) return { total: 0, results: [] };
    return engine.invoke('recall', { ...input, source, include_superseded: true });
  }

  /** While a note is open, the keys that move in the list also change which. */
  function follow({ key }: KeyboardEvent, href: string) {
    if (router.route.params.id && /^(Arrow|Page|Home|End)/.test(key)) router.replace(href);
  }
</script>

<Loaded {query} rows={6}>
  {#snippet children({ results, total })}
    {#if results.length > 0}
      <div class="results">
        <p class="count muted small" role="status">
          {results.length < total ? `The first ${figure(results.length)} of ` : ''}{counted(
            total,
            'note',
          )},
          {asked && source !== 'archive' ? 'best' : 'newest'} first
        </p>
        {#key asked + source}
          <VirtualList label="Results" items={results as (typeof results)[number][]} rowHeight={56}>
            {#snippet row(note, tabindex)}
              {const { one, icon: Glyph } = $derived(SOURCES[note.source])}
              {const href = $derived(besideHref(repo, note.id, note.source))}
              {const doubt = $derived(doubtAbout(note))}
              <a
                {href}
                {tabindex}
                aria-current={note.id === router.route.params.id}
                onkeyup={(event) => follow(event, href)}
              >
                <span class="truncate"><Prose text={plain(note.summary)} /></span>
                <span class="about muted small">
                  <Glyph size={12} />
                  <span class="truncate">
                    {dotted(
                      one,
                      note.source === 'brain' && typeName(note.type),
                      note.source === 'document' && note.id.replace(/#\w+$/, ''),
                      note.source === 'lesson' && note.task,
                    )}
                  </span>
                  {#if doubt}<Badge tone="warning">{doubt}</Badge>{/if}
                  <time class="number" datetime={note.indexed_at}>
                    {shortMoment(note.indexed_at)}
                  </time>
                </span>
              </a>
            {/snippet}
          </VirtualList>
        {/key}
      </div>
    {:else if !query.pending}
      <EmptyState
        icon={SearchX}
        title={asked ? 'Nothing matches' : 'There are none yet'}
        advice={source ? 'Try another source, or all of them.' : 'Try other words, or fewer.'}
      />
    {/if}
  {/snippet}
</Loaded>

<style>
  .results {
    display: grid;
    grid-template: 40px minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  .count {
    align-content: center;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  a {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  a:hover {
    background: var(--surface-hover);
  }

  a[aria-current='true'] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }

  .about {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 20px;
  }

  time {
    flex: none;
    margin-left: auto;
  }
</style>
