<!-- @component What an episode was, who made it and when, and the note on it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import AgentLink from '../../agents/AgentLink.svelte';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import type { HintLook } from '../../code/hints';
  import { episodeHref } from '../../code/symbol-links';
  import Prose from '../../components/Prose.svelte';
  import { sessionHref } from '../../sessions/session-links';
  import { dateAndTime, dotted } from '../../wording';
  import Annotation from './Annotation.svelte';
  import type { EpisodeFacts } from './episodes';

  interface Props {
    repo: string;
    look: HintLook;
    title: string;
    episode: EpisodeFacts;
    /** Its actions. */
    children?: Snippet;
  }

  let { repo, look, title, episode, children }: Props = $props();

  const { agent_id, author, timestamp, branch, commit, reason, prompt } = $derived(episode);
  const facts = $derived(
    dotted(look.label, !agent_id && author, dateAndTime(timestamp), branch, commit?.slice(0, 7)),
  );
</script>

<header>
  <h2 class="heading truncate" {title}>
    {#if episode.message}<Prose text={title} />{:else}{title}{/if}
  </h2>
  {@render children?.()}
  <p class="facts muted small">
    <HintGlyph {look} /><a
      class="quiet-link truncate"
      href={episodeHref(repo, episode.episode_id)}
      title="Show all that it changed"
    >
      {facts}
    </a>{#if agent_id}<AgentLink agent={agent_id} {repo} />{/if}
  </p>
  {#if prompt}
    <a
      class="quiet-link asked truncate small"
      href={sessionHref(episode.session_id, episode.turn)}
      title={prompt}
    >
      <span class="muted">Asked:</span>
      {prompt}
    </a>
  {/if}
  {#if reason}<Annotation episodeId={episode.episode_id} {reason} />{/if}
</header>

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px var(--space-2);
    padding: 10px var(--space-4) var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  h2 {
    flex: 1 1 160px;
  }

  .facts {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    min-height: 24px;
  }

  .asked {
    width: 100%;
    line-height: 24px;
  }
</style>
