<!-- @component Highlighted source with line numbers. Only the lines in sight are in the page. -->
<script lang="ts">
  import type { SourceWindow } from '../../main/code';
  import { rowsIn, visibleRows } from '../components/visible-rows';
  import { highlight } from './highlight';
  import { dedented, withLinks, type SourceLink } from './source-lines';

  interface Props {
    excerpt: Pick<SourceWindow, 'source' | 'file_path' | 'start_line'>;
    /** Lines to draw attention to. The first is scrolled into sight. */
    marked?: readonly number[];
    links?: ReadonlyMap<number, SourceLink[]>;
  }

  const LINE_HEIGHT = 20;
  const SPARE_LINES = 100;

  let { excerpt, marked = [], links }: Props = $props();

  let scroller: HTMLElement;
  let scrollTop = $state(0);
  let height = $state(0);

  const lines = $derived(highlight(dedented(excerpt.source), excerpt.file_path));
  const range = $derived(
    visibleRows({ scrollTop, height }, LINE_HEIGHT, lines.length, SPARE_LINES),
  );
  const digits = $derived(String(excerpt.start_line + lines.length).length);
  const markedRow = $derived(marked[0] === undefined ? undefined : marked[0] - excerpt.start_line);

  $effect(() => {
    if (markedRow === undefined) return;
    const top = markedRow * LINE_HEIGHT;
    const fromTop = top - scroller.scrollTop;
    const inSight = fromTop >= 0 && fromTop <= scroller.clientHeight - 2 * LINE_HEIGHT;
    if (!inSight) scroller.scrollTop = top - scroller.clientHeight / 3;
  });
</script>

<!-- The keyboard can scroll only what it can focus. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class="source code syntax"
  role="region"
  aria-label="Source"
  tabindex="0"
  style:--line-height="{LINE_HEIGHT}px"
  style:--digits={digits}
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={() => (scrollTop = scroller.scrollTop)}
>
  <div
    class="lines"
    style:height="{lines.length * LINE_HEIGHT}px"
    style:padding-top="{range.first * LINE_HEIGHT}px"
  >
    {#each rowsIn(range) as row (row)}
      {const number = $derived(excerpt.start_line + row)}
      <div class={['line', { marked: marked.includes(number) }]} data-number={number}>
        <span class="text">
          {#each withLinks(lines[row] ?? [], links?.get(number)) as { text, role, link }, index (index)}
            {#if link}
              <a href={link.href} tabindex="-1" class={[role, { possible: link.possible }]}>
                {text}
              </a>
            {:else}
              <span class={role}>{text}</span>
            {/if}
          {/each}
        </span>
      </div>
    {/each}
  </div>
</div>

<style>
  .source {
    height: 100%;
    padding: var(--space-2) 0;
    overflow: auto;
    overflow-anchor: none;
    outline-offset: -2px;
    tab-size: 4;
  }

  .lines {
    width: max-content;
    min-width: 100%;
  }

  /* The text is a box of its own, so that tab stops are not counted from the number. */
  .line {
    display: flex;
    height: var(--line-height);
    padding-right: var(--space-4);
    background: var(--source-background, var(--surface));
    line-height: var(--line-height);
    white-space: pre;
  }

  /* As generated content, the numbers stay out of what is copied. */
  .line::before {
    content: attr(data-number);
    position: sticky;
    left: 0;
    flex: none;
    box-sizing: content-box;
    width: calc(var(--digits) * 1ch);
    padding: 0 var(--space-4);
    background: inherit;
    color: var(--text-muted);
    text-align: right;
  }

  .marked {
    background: var(--accent-wash);
  }

  .marked::before {
    box-shadow: inset 2px 0 var(--accent);
    color: var(--accent);
  }

  a {
    text-decoration: underline var(--stroke);
    text-underline-offset: 3px;
  }

  a.possible {
    text-decoration-style: dashed;
  }

  a:hover {
    color: var(--accent);
    text-decoration-color: currentColor;
  }
</style>
