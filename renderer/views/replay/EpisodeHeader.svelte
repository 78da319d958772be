<!-- @component What an episode was, who made it and when, and the note on it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import type { HintLook } from '../../code/hints';
  import { dateAndTime } from '../../wording';
  import type { EpisodeFacts } from './episodes';

  interface Props {
    look: HintLook;
    title: string;
    episode: EpisodeFacts;
    /** Its actions. */
    children?: Snippet;
  }

  let { look, title, episode, children }: Props = $props();

  const { agent_id, author, timestamp, branch, commit, reason } = $derived(episode);
  const facts = $derived(
    [look.label, agent_id ?? author, dateAndTime(timestamp), branch, commit?.slice(0, 7)]
      .filter(Boolean)
      .join(' · '),
  );
</script>

<header>
  <div class="words">
    <h2 class="truncate" {title}>{title}</h2>
    <p class="facts muted small"><HintGlyph {look} /><span class="truncate">{facts}</span></p>
  </div>
  {@render children?.()}
  {#if reason}<p class="reason" role="note">{reason}</p>{/if}
</header>

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  .words {
    flex: 1 1 240px;
    min-width: 0;
  }

  h2 {
    font-size: var(--size-heading);
    font-weight: var(--weight-strong);
  }

  .facts {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .reason {
    width: 100%;
    max-height: 6lh;
    padding: 6px var(--space-3);
    overflow: auto;
    border-radius: var(--radius);
    background: var(--warning-wash);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
