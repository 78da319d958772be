<!-- @component Markdown's tokens as elements. Whatever has no element here, HTML included, is text. -->
<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import type { Token } from 'marked';
  import type { Destinations, MarkdownToken } from './tokens';
  import Tokens from './Tokens.svelte';

  /** More would not fit in the narrowest pane. */
  const MOST_COLUMNS = 12;

  let { tokens, to }: { tokens: Token[]; to: Destinations } = $props();
</script>

{#snippet within(inner: Token[])}<Tokens tokens={inner} {to} />{/snippet}

{#each tokens as MarkdownToken[] as token, index (index)}
  {#if token.type === 'paragraph'}
    <p dir="auto">{@render within(token.tokens)}</p>
  {:else if token.type === 'heading'}
    <h3 dir="auto" class={{ first: token.depth === 1 }}>{@render within(token.tokens)}</h3>
  {:else if token.type === 'blockquote'}
    <blockquote>{@render within(token.tokens)}</blockquote>
  {:else if token.type === 'list'}
    <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined} dir="auto">
      {#each token.items as item, place (place)}<li>{@render within(item.tokens)}</li>{/each}
    </svelte:element>
  {:else if token.type === 'table' && token.header.length > MOST_COLUMNS}
    <pre class="code">{token.raw.trimEnd()}</pre>
  {:else if token.type === 'table'}
    <table>
      <tbody>
        {#each [token.header, ...token.rows] as cells, row (row)}
          <tr>
            {#each cells as cell, column (column)}
              <svelte:element this={row === 0 ? 'th' : 'td'} style:text-align={cell.align}>
                {@render within(cell.tokens)}
              </svelte:element>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if token.type === 'code' || (token.type === 'html' && token.block)}
    <pre class="code">{token.text.trimEnd()}</pre>
  {:else if token.type === 'strong' || token.type === 'em' || token.type === 'del'}
    <svelte:element this={token.type}>{@render within(token.tokens)}</svelte:element>
  {:else if token.type === 'hr' || token.type === 'br'}
    <svelte:element this={token.type} />
  {:else if token.type === 'codespan'}
    {const href = $derived(to.code?.(token.text))}
    {#if href}<a {href}><code>{token.text}</code></a>{:else}<code>{token.text}</code>{/if}
  {:else if token.type === 'wikilink'}
    {const link = $derived(to.wikiLink?.(token.text))}
    {#if link?.href}
      <a href={link.href}><bdi>{link.label}</bdi></a>
    {:else if link}
      <bdi class="broken" title="Nothing has this name">{link.label}</bdi>
    {:else}
      {token.raw}
    {/if}
  {:else if token.type === 'link' && token.raw.startsWith('[')}
    {@render within(token.tokens)} <bdi class="muted">({token.href})</bdi>
  {:else if token.type === 'checkbox'}
    {token.checked ? '☑ ' : '☐ '}
  {:else if token.type === 'image'}
    <span class="muted" title="Images are not loaded">
      <ImageOff size={13} />
      {token.text}
      <bdi>({token.href})</bdi>
    </span>
  {:else if token.type === 'text' && token.tokens}
    {@render within(token.tokens)}
  {:else if token.type === 'text' || token.type === 'escape' || token.type === 'link'}
    {token.text}
  {:else if token.type !== 'def' && token.type !== 'space'}
    {token.raw}
  {/if}
{/each}
