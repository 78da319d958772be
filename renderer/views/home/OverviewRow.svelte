<script lang="ts">
  import type { Snippet } from 'svelte';
  import { dateAndTime, shortMoment, withoutBackticks } from '../../wording';

  interface Props {
    href: string;
    title: string;
    about: string;
    time: string;
    /** Its badges. */
    children: Snippet;
  }

  let { href, title, about, time, children }: Props = $props();
</script>

<a class="list-row" {href}>
  <span class="words">
    <span class="truncate" dir="auto">{withoutBackticks(title)}</span>
    <span class="truncate muted small">{withoutBackticks(about)}</span>
  </span>
  {@render children()}
  <time class="muted small number" datetime={time} title={dateAndTime(time)}>
    {shortMoment(time)}
  </time>
</a>

<style>
  a {
    padding-block: var(--space-1);
  }

  .words {
    display: grid;
    flex: 1;
    min-width: 0;
  }

  time {
    flex: none;
  }
</style>
