<!-- @component What an item shows, whichever feature posted it. -->
<script lang="ts">
  import type { InboxBlock, InboxSide } from '../../../main/platform/inbox/items';
  import { colourOfAgent } from '../../agents/agent-hues';
  import Diff from '../../code/Diff.svelte';
  import FilePath from '../../code/FilePath.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import Markdown from '../../components/markdown/Markdown.svelte';
  import Prose from '../../components/Prose.svelte';
  import Swatch from '../../components/Swatch.svelte';
  import { hrefOf } from '../../shell/route';
  import Blocks from './Blocks.svelte';

  interface Props {
    blocks: InboxBlock[];
    repo: string | null;
    /** Set for one of several sides, which has little room. */
    isSide?: boolean;
  }

  let { blocks, repo, isSide = false }: Props = $props();

  /** A short fact stands beside a heading of one word, which leaves the room to diffs. */
  function isLabelled(block: InboxBlock): boolean {
    if (!('heading' in block) || !block.heading || /\s/.test(block.heading)) return false;
    return block.type === 'text' ? isSide : block.type !== 'list';
  }

  function hasDiff({ blocks }: InboxSide): boolean {
    return blocks.some(({ type }) => type === 'diff');
  }
</script>

{#snippet symbol(id: string)}
  <a class="text-link path code" href={repo === null ? undefined : symbolHref(repo, id)}>
    <FilePath path={id} />
  </a>
{/snippet}

{#each blocks as block, index (index)}
  <div class={['block stack', { labelled: isLabelled(block) }]}>
    {#if 'heading' in block && block.heading}<h3 class="name small">{block.heading}</h3>{/if}
    {#if block.type === 'text' && block.markdown}
      <div class="text"><Markdown text={block.text} keepsLines /></div>
    {:else if block.type === 'text'}
      <p class="text" dir="auto"><Prose text={block.text} /></p>
    {:else if block.type === 'list'}
      <svelte:element this={block.numbered ? 'ol' : 'ul'} class="items stack">
        {#each block.items as item, place (place)}
          {const [first, ...notes] = $derived(item.split('\n'))}
          <li class="text" dir="auto">
            <Prose text={first} />{#each notes as note, line (line)}<p class="muted small">
                <Prose text={note} />
              </p>{/each}
          </li>
        {/each}
      </svelte:element>
    {:else if block.type === 'diff'}
      <div class={['framed', { flush: isSide }]}>
        <p class="bar small">
          {@render symbol(block.symbol_id)}<span class="remark muted">{block.remark}</span>
        </p>
        <Diff diff={block.diff} path={block.file_path} numbered={!isSide} />
      </div>
    {:else if block.type === 'symbols'}
      {#each block.symbol_ids as id, place (place)}<p class="line">{@render symbol(id)}</p>{/each}
    {:else if block.type === 'links'}
      <p class="links">
        {#each block.links as { label, view, params }, place (place)}
          <a class="line text-link" href={hrefOf(view, params)} dir="auto">
            {#if params?.agent}<Swatch colour={colourOfAgent(params.agent)} />{/if}
            <span><Prose text={label} /></span>
          </a>
        {/each}
      </p>
    {:else}
      <div class={['sides', { roomy: block.sides.some(hasDiff) }]}>
        {#each block.sides as { heading, to, blocks: within }, place (place)}
          <div class="framed">
            <h3 class="bar side">
              {#if to?.params?.agent}<Swatch colour={colourOfAgent(to.params.agent)} />{/if}
              <a class="text-link truncate" href={to && hrefOf(to.view, to.params)}>{heading}</a>
            </h3>
            <div class="within stack"><Blocks blocks={within} {repo} isSide /></div>
          </div>
        {/each}
      </div>
    {/if}
  </div>
{/each}

<style>
  .block {
    gap: var(--space-1);
  }

  .labelled {
    grid-template-columns: 76px minmax(0, 1fr);
    align-items: baseline;
    column-gap: var(--space-2);
  }

  .labelled > .name {
    color: var(--text-muted);
    font-weight: normal;
  }

  .labelled > :not(.name) {
    grid-column: 2;
  }

  .links {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-5);
  }

  .text {
    max-width: 720px;
    white-space: pre-wrap;
  }

  .items {
    padding-left: 20px;
    list-style: revert;
  }

  .line,
  .bar {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 24px;
  }

  .bar {
    padding: 6px var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .remark {
    flex: none;
  }

  .side {
    font-weight: var(--weight-strong);
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(var(--narrowest, 250px), 100%), 1fr));
    gap: var(--space-3);
  }

  /* Code that has less than this is better read one side under the other. */
  .roomy {
    --narrowest: 360px;
  }

  .within {
    gap: var(--space-2);
    padding: var(--space-3);
  }

  .name {
    font-weight: var(--weight-strong);
  }

  .path {
    display: flex;
    min-width: 0;
  }

  .flush {
    margin: 0 calc(-1 * var(--space-3));
    border-width: 1px 0 0;
    border-radius: 0;
  }

  .block:last-child > .flush {
    margin-bottom: calc(-1 * var(--space-3));
  }
</style>
