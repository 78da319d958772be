<!-- @component What is remembered of a symbol: notes on it, dead ends, and its last changes. -->
<script lang="ts">
  import HistoryIcon from '@lucide/svelte/icons/history';
  import type { WholeContext } from '../../../main/engine/operations/symbol-context';
  import Diff from '../../code/Diff.svelte';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import { HINTS, KINDS, type HintLook } from '../../code/hints';
  import { replayHref } from '../../code/symbol-links';
  import Badge from '../../components/Badge.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Prose from '../../components/Prose.svelte';
  import { hrefOf } from '../../shell/route';
  import { shortMoment } from '../../wording';

  const VIEWS = { memory: 'brain', team: 'team', lesson: 'lessons' };

  let { repo, context }: { repo: string; context: WholeContext } = $props();

  const { symbol, last_changes, dead_ends } = $derived(context);
  const notes = $derived([
    ...context.memories,
    ...context.team_memories,
    ...context.lessons,
    ...context.documents,
  ]);

  /** The panel is narrow: only the changed lines. */
  function briefly(diff: string): string {
    const changed = diff.match(/^[-+].*\S/gm) ?? [];
    return ['@@ -1 +1 @@', ...changed].join('\n');
  }
</script>

{#snippet episodeLink(look: HintLook, words: string, at: { episode_id: number; timestamp: string })}
  <a class="list-row" href={replayHref(repo, symbol.id, at.episode_id)}>
    <HintGlyph {look} />
    <span class="words">{words}</span>
    <time class="muted small number" datetime={at.timestamp}>{shortMoment(at.timestamp)}</time>
  </a>
{/snippet}

{#if notes.length > 0}
  <Disclosure title="Memories" count={context.notes_total} open>
    <ul aria-label="Memories">
      {#each notes as { kind, id, summary, anchors } (`${kind} ${id}`)}
        {const stale = $derived(anchors.find(({ state }) => state !== 'fresh'))}
        <li>
          <a
            class="list-row note"
            href={kind === 'document'
              ? undefined
              : hrefOf(VIEWS[kind], { repo: context.repo_id, id })}
            title={kind === 'document' ? id : undefined}
          >
            <Prose text={summary} />
            {#if kind !== 'memory'}<Badge>{kind}</Badge>{/if}
            {#if stale}<Badge tone="warning">code {stale.state}</Badge>{/if}
          </a>
        </li>
      {/each}
    </ul>
  </Disclosure>
{/if}

{#if dead_ends.length > 0}
  <Disclosure title="Dead ends" count={context.dead_ends_total} open>
    <ul aria-label="Dead ends">
      {#each dead_ends as end, index (index)}
        <li>
          {@render episodeLink(HINTS.attempted_and_reverted, end.reason ?? 'Backed out', end)}
          <div class="diff">
            <Diff diff={briefly(end.diff)} path={symbol.file_path} numbered={false} />
          </div>
        </li>
      {/each}
    </ul>
  </Disclosure>
{/if}

{#if last_changes.length > 0}
  <Disclosure title="Last changes" open>
    <ul aria-label="Last changes">
      {#each last_changes as change (change.episode_id)}
        {const look = $derived(KINDS[change.kind])}
        <li>{@render episodeLink(look, change.message?.split('\n')[0] ?? look.label, change)}</li>
      {/each}
    </ul>
  </Disclosure>
{:else if notes.length + dead_ends.length === 0}
  <EmptyState
    icon={HistoryIcon}
    title="No history yet"
    advice="Its saves and commits will show here, with any memory that names it."
  />
{/if}

<style>
  a {
    align-items: baseline;
  }

  .note {
    display: block;
    padding-block: 3px;
    overflow-wrap: anywhere;
  }

  .words {
    flex: 1;
    min-width: 0;
    padding-block: 3px;
    overflow-wrap: anywhere;
  }

  .diff {
    max-height: 168px;
    margin: 2px var(--space-2) var(--space-2);
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
</style>
