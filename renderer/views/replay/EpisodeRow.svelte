<!-- @component One episode as a line of a list, on a thin lane that joins it to its neighbours. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import type { HintLook } from '../../code/hints';
  import { dateAndTime, shortMoment, withoutBackticks } from '../../wording';

  interface Props {
    look: HintLook;
    title: string;
    timestamp: string;
    /** For a version that was backed out. */
    hollow?: boolean;
    /** `code` for a title that is source, `muted` for an episode that changed no symbol. */
    manner?: 'code' | 'muted';
    current: boolean;
    tabindex: 0 | -1;
    onchoose: () => void;
    children?: Snippet;
  }

  let { look, title, timestamp, hollow, manner, current, tabindex, onchoose, children }: Props =
    $props();
</script>

<div class={{ current }}>
  <button type="button" data-step aria-current={current} {tabindex} onfocus={onchoose}>
    <span class="lane" role="img" aria-label={look.label}><HintGlyph {look} {hollow} /></span>
    <span class={['title truncate', manner]} {title}>
      {manner === 'code' ? title : withoutBackticks(title)}
    </span>
  </button>
  {@render children?.()}
  <time class="muted small number" datetime={timestamp} title={dateAndTime(timestamp)}>
    {shortMoment(timestamp)}
  </time>
</div>

<style>
  div,
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 100%;
  }

  div {
    position: relative;
    padding: 0 var(--space-3) 0 var(--space-4);
  }

  div:hover {
    background: var(--surface-hover);
  }

  div.current {
    background: var(--accent-wash);
  }

  button {
    flex: 1;
    min-width: 0;
    outline: none;
    text-align: left;
  }

  /* A button cannot hold a link, so it reaches across the row, beneath any. */
  button::before {
    content: '';
    position: absolute;
    inset: 0;
  }

  button:focus-visible::before {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .title,
  div > :global(a) {
    position: relative;
  }

  div > :global(a) {
    max-width: 30%;
    color: var(--text-secondary);
    font-size: var(--size-small);
  }

  .lane {
    display: flex;
    align-items: center;
    height: 100%;
    background: linear-gradient(var(--border-strong) 0 0) center / 2px 100% no-repeat;
  }

  .title {
    flex: 1;
  }

  time {
    flex: none;
  }
</style>
