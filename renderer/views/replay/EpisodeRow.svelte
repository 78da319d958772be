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

<button type="button" data-step aria-current={current} {tabindex} onfocus={onchoose}>
  <span class="lane" role="img" aria-label={look.label}><HintGlyph {look} {hollow} /></span>
  <span class={['title truncate', manner]} {title}>
    {manner === 'code' ? title : withoutBackticks(title)}
  </span>
  {@render children?.()}
  <time class="muted small number" datetime={timestamp} title={dateAndTime(timestamp)}>
    {shortMoment(timestamp)}
  </time>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    height: 100%;
    padding: 0 var(--space-3) 0 var(--space-4);
    outline-offset: -2px;
    text-align: left;
  }

  button:hover {
    background: var(--surface-hover);
  }

  [aria-current='true'],
  [aria-current='true']:hover {
    background: var(--accent-wash);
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
