<!-- @component A document's text, and under it all that is known about it. -->
<script lang="ts">
  import type { Neighbour, Opened } from '../../../../main/notes';
  import { anchorHref } from '../../../code/anchor-links';
  import AnchorList from '../../../code/AnchorList.svelte';
  import Heading from '../../../components/Heading.svelte';
  import Markdown from '../../../components/markdown/Markdown.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Prose from '../../../components/Prose.svelte';
  import { sessionHref } from '../../../sessions/session-links';
  import { hrefOf } from '../../../shell/route';
  import { capitalised, day } from '../../../wording';
  import { besideHref } from '../place';
  import { plain } from '../words';
  import UsageStats from './UsageStats.svelte';

  const LINKS_SHOWN = 100;

  let { repo, memory, hasDraft }: { repo: string; memory: Opened; hasDraft: boolean } = $props();

  const targets = $derived(new Map(memory.targets));

  function wikiLink(written: string) {
    const target = targets.get(written);
    if (!target) return undefined;
    const isArticle = /^(global:)?wiki\//.test(target.id ?? '');
    const label = isArticle && !written.includes('|') ? target.title : plain(`[[${written}]]`);
    return { href: target.id && besideHref(repo, target.id), label };
  }
</script>

{#snippet neighbours(title: string, all: Neighbour[])}
  {#if all.length > 0}
    <section>
      <Heading {title} count={all.length} />
      <ul aria-label={title}>
        {#each all.slice(0, LINKS_SHOWN) as { id, title: name, type }, index (index)}
          <li>
            <a class="list-row text-link" href={id && besideHref(repo, id)}>
              <span class="truncate" dir="auto"><Prose text={plain(name)} /></span>
              <span class="kind muted small">{capitalised(id ? (type ?? '') : 'broken')}</span>
            </a>
          </li>
        {/each}
      </ul>
    </section>
  {/if}
{/snippet}

{#if memory.archived}
  <Notice
    tone="warning"
    message="{memory.archived.was_forgotten ? 'Forgotten' : 'Archived'} on {day(
      memory.archived.at,
    )}."
    advice="No agent is told of it."
  />
{:else if memory.superseded_by}
  <Notice tone="warning" message="Superseded." advice="Agents are told the newer one instead." />
{:else if memory.anchors.some(({ state }) => state !== 'fresh')}
  <Notice tone="warning" message="Its code has moved on.">
    {#if memory.inbox_item_id}
      <a class="review" href={hrefOf('inbox', { item: memory.inbox_item_id })}>
        See the diff in the Inbox
      </a>
    {/if}
  </Notice>
{:else if memory.is_outdated}
  <Notice tone="warning" message="Its sources have changed since it was written." />
{/if}
{#if memory.unconfirmed}
  <Notice
    tone="warning"
    message="Unconfirmed."
    advice="Cairn took it from a session. Pin it to keep it, or forget it."
  >
    <a class="review" href={sessionHref(memory.unconfirmed.session_id)}>See the session</a>
  </Notice>
{/if}
{#if memory.warning}<Notice tone="warning" message={memory.warning} />{/if}
{#if hasDraft}
  <Notice tone="warning" message="You have an unsaved edit." advice="Edit takes it up again." />
{/if}

<Markdown
  text={memory.text}
  to={{ wikiLink, code: (name) => anchorHref(repo, memory.anchors, name) }}
/>
<UsageStats {memory} />
<AnchorList {repo} anchors={memory.anchors} />
{@render neighbours('Links', memory.links)}
{@render neighbours('Linked from', memory.backlinks)}

<style>
  ul {
    margin: var(--space-1) calc(-1 * var(--space-2)) 0;
  }

  .review {
    flex: none;
    margin-left: auto;
    text-decoration: underline;
  }

  li a {
    justify-content: space-between;
  }

  .kind {
    flex: none;
  }
</style>
