<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import AgentLink from '../../agents/AgentLink.svelte';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import { KINDS } from '../../code/hints';
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import { dateAndTime, figure, shortMoment, withoutBackticks } from '../../wording';
  import type { Entry } from './entries';

  let { entry }: { entry: Entry } = $props();

  const { title, timestamp, about, repo, episode, symbols, moreSymbols } = $derived(entry);
</script>

<article>
  <header class="small">
    <span class="glyph muted">
      {#if episode}<HintGlyph look={episode.look} />{:else if symbols.length > 0}<HintGlyph
          look={KINDS.working_tree}
        />{:else}<RefreshCw size={13} />{/if}
    </span>
    <h3 class="truncate" {title}>
      <a class="quiet-link" href={episode?.href}>{withoutBackticks(title)}</a>
    </h3>
    <time class="muted number" datetime={timestamp} title={dateAndTime(timestamp)}>
      {shortMoment(timestamp)}
    </time>
    {#if about}<p class="about muted">
        <span class="truncate">{about}</span>
        {#if episode?.agent}<AgentLink agent={episode.agent} repo={episode.repoId} />{/if}
      </p>{/if}
  </header>
  {#each symbols as symbol, index (index)}
    <div class={['symbol', symbol.change]}>
      <SymbolRow
        {symbol}
        href={symbol.change === 'removed' ? undefined : symbolHref(repo, symbol.id)}
      >
        {#if symbol.change !== 'changed'}<span class="muted small">{symbol.change}</span>{/if}
      </SymbolRow>
    </div>
  {/each}
  {#if moreSymbols > 0}
    <a class="symbol list-row muted small" href={episode?.href}>and {figure(moreSymbols)} more</a>
  {/if}
</article>

<style>
  article {
    padding: 10px var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  header {
    display: grid;
    grid-template-columns: 16px minmax(0, 1fr) auto;
    align-items: center;
    column-gap: var(--space-2);
    padding: 0 var(--space-2);
  }

  .glyph {
    display: flex;
    justify-content: center;
  }

  h3 {
    font-weight: var(--weight-medium);
  }

  .about {
    display: flex;
    grid-column: 2 / -1;
    align-items: center;
    gap: var(--space-2);
    min-height: 24px;
  }

  .symbol {
    margin-left: var(--space-5);
  }

  .removed :global(.code) {
    color: var(--text-muted);
    text-decoration: line-through;
  }
</style>
