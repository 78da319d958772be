<!-- @component What an item shows, whichever feature posted it. -->
<script lang="ts">
  import type { InboxBlock } from '../../../main/platform/inbox/items';
  import Diff from '../../code/Diff.svelte';
  import FilePath from '../../code/FilePath.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import Prose from '../../components/Prose.svelte';
  import { hrefOf } from '../../shell/route';
  import Blocks from './Blocks.svelte';

  interface Props {
    blocks: InboxBlock[];
    repo: string | null;
    /** Set for one of several sides, which has little room. */
    isSide?: boolean;
  }

  let { blocks, repo, isSide = false }: Props = $props();
</script>

{#snippet symbol(id: string)}
  <a class="text-link path code" href={repo === null ? undefined : symbolHref(repo, id)}>
    <FilePath path={id} />
  </a>
{/snippet}

{#each blocks as block, index (index)}
  <div class="block stack">
    {#if 'heading' in block && block.heading}<h3 class="name small">{block.heading}</h3>{/if}
    {#if block.type === 'text'}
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
        <Diff diff={block.diff} path={block.file_path} numbered={!isSide} wraps />
      </div>
    {:else if block.type === 'symbols'}
      {#each block.symbol_ids as id, place (place)}<p class="line">{@render symbol(id)}</p>{/each}
    {:else if block.type === 'links'}
      {#each block.links as { label, view, params }, place (place)}
        <p class="line">
          <a class="text-link" href={hrefOf(view, params)} dir="auto"><Prose text={label} /></a>
        </p>
      {/each}
    {:else}
      <div class="sides">
        {#each block.sides as { heading, to, blocks: within }, place (place)}
          <div class="framed">
            <h3 class="bar side">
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
    min-height: 22px;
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
    grid-template-columns: repeat(auto-fit, minmax(min(250px, 100%), 1fr));
    gap: var(--space-3);
  }

  .within {
    gap: var(--space-3);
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
