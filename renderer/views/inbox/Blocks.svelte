<!-- @component What an item shows, whichever feature posted it. -->
<script lang="ts">
  import type { InboxBlock } from '../../../main/platform/inbox/items';
  import Diff from '../../code/Diff.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import Prose from '../../components/Prose.svelte';
  import { hrefOf } from '../../shell/route';
  import Blocks from './Blocks.svelte';

  interface Props {
    blocks: InboxBlock[];
    repo: string | null;
  }

  let { blocks, repo }: Props = $props();
</script>

{#each blocks as block, index (index)}
  <div class="block">
    {#if 'heading' in block && block.heading}<h3 class="muted small">{block.heading}</h3>{/if}
    {#if block.type === 'text'}
      <p class="text" dir="auto"><Prose text={block.text} /></p>
    {:else if block.type === 'list'}
      <svelte:element this={block.numbered ? 'ol' : 'ul'} class="items">
        {#each block.items as item, place (place)}
          <li class="text"><Prose text={item} /></li>
        {/each}
      </svelte:element>
    {:else if block.type === 'diff'}
      <div class="frame">
        <p class="bar code muted truncate">{block.file_path}</p>
        <Diff diff={block.diff} path={block.file_path} />
      </div>
    {:else if block.type === 'symbols'}
      {#each block.symbol_ids as id, place (place)}
        <p><a class="code" href={repo === null ? undefined : symbolHref(repo, id)}>{id}</a></p>
      {/each}
    {:else if block.type === 'link'}
      <p><a href={hrefOf(block.view, block.params)}>{block.label}</a></p>
    {:else}
      <div class="sides">
        {#each block.sides as side, place (place)}
          <div class="frame">
            <h3 class="bar side truncate">{side.heading}</h3>
            <div class="within"><Blocks blocks={side.blocks} {repo} /></div>
          </div>
        {/each}
      </div>
    {/if}
  </div>
{/each}

<style>
  .block,
  .within {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }

  .text {
    max-width: 80ch;
    white-space: pre-wrap;
  }

  .items {
    display: grid;
    gap: var(--space-1);
    padding-left: var(--space-5);
    list-style: revert;
  }

  a[href] {
    color: var(--accent);
  }

  a[href]:hover {
    text-decoration: underline;
  }

  .frame {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  .bar {
    padding: 6px var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .side {
    font-weight: var(--weight-strong);
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    gap: var(--space-3);
  }

  .within {
    gap: var(--space-3);
    padding: var(--space-3);
  }
</style>
