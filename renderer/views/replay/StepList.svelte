<!-- @component The timeline as a list, which follows the episode on show. -->
<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { HINTS } from '../../code/hints';
  import VirtualList from '../../components/VirtualList.svelte';
  import EpisodeRow from './EpisodeRow.svelte';
  import { ROW_HEIGHT, titleOf, type Step } from './episodes';

  interface Props {
    episodes: readonly Step[];
    index: number;
    onchoose: (index: number) => void;
  }

  let { episodes, index, onchoose }: Props = $props();
  let list: { revealRow(index: number): void };

  $effect(() => list.revealRow(index));
</script>

<section>
  <VirtualList label="Episodes" items={episodes} rowHeight={ROW_HEIGHT} bind:this={list}>
    {#snippet row(episode, tabindex, at)}
      <EpisodeRow
        look={HINTS[episode.narrative_hint]}
        title={titleOf(episode)}
        timestamp={episode.timestamp}
        hollow={episode.dead_end}
        manner={episode.diff === '' ? 'muted' : episode.message ? undefined : 'code'}
        current={at === index}
        {tabindex}
        onchoose={() => onchoose(at)}
      >
        {#if episode.reason}
          <span class="note muted" role="img" aria-label="Has a note" title={episode.reason}>
            <MessageSquare size={12} />
          </span>
        {/if}
      </EpisodeRow>
    {/snippet}
  </VirtualList>
</section>

<style>
  section {
    border-right: 1px solid var(--border);
  }

  .note {
    display: flex;
  }
</style>
