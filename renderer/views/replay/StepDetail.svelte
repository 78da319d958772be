<!-- @component One episode of a symbol: what it changed, or the whole version that it left. -->
<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import Diff from '../../code/Diff.svelte';
  import { HINTS } from '../../code/hints';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { SHORTCUTS, keyName } from '../../shell/shortcuts';
  import EpisodeHeader from './EpisodeHeader.svelte';
  import { titleOf, type Step, type Subject } from './episodes';
  import VersionSource from './VersionSource.svelte';

  const FORMS = [
    { value: 'diff', label: 'Diff' },
    { value: 'source', label: 'Source' },
  ] as const;

  interface Props {
    subject: Subject;
    episode: Step;
    onopen: (dialog: 'annotate' | 'restore') => void;
  }

  let { subject, episode, onopen }: Props = $props();
  let form = $state<'diff' | 'source'>('diff');
</script>

<section aria-label="Episode">
  <EpisodeHeader
    repo={subject.repo}
    look={HINTS[episode.narrative_hint]}
    title={titleOf(episode)}
    {episode}
  >
    {#if episode.dead_end}<Badge tone="danger">Dead end</Badge>{/if}
    <Segmented label="Show" options={FORMS} bind:value={form} />
    <Button
      icon={MessageSquare}
      title="Annotate ({keyName(SHORTCUTS.replay.annotate)})"
      onclick={() => onopen('annotate')}
    >
      Annotate
    </Button>
    <Button
      icon={Undo2}
      title="Restore ({keyName(SHORTCUTS.replay.restore)})"
      disabled={subject.isFile}
      onclick={() => onopen('restore')}
    >
      Restore
    </Button>
  </EpisodeHeader>
  <div>
    {#if episode.ast_hash && (form === 'source' || episode.diff === '')}
      <VersionSource {subject} episodeId={episode.episode_id} />
    {:else}
      {#key episode.episode_id}<Diff
          diff={episode.diff}
          path={subject.path}
          numbered={!subject.isFile}
        />{/key}
    {/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
  }

  div {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
  }
</style>
