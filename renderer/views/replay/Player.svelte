<!-- @component The controls, the timeline, the list of episodes and the one that is on show. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import HintGlyph from '../../code/HintGlyph.svelte';
  import { HINTS } from '../../code/hints';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import { overlay } from '../../shell/overlay.svelte';
  import { SHORTCUTS, shortcutOf } from '../../shell/shortcuts';
  import { figure } from '../../wording';
  import AnnotateDialog from './AnnotateDialog.svelte';
  import type { Step, Subject } from './episodes';
  import { Playback } from './playback.svelte';
  import RestoreDialog from './RestoreDialog.svelte';
  import StepDetail from './StepDetail.svelte';
  import StepList from './StepList.svelte';
  import Timeline from './Timeline.svelte';

  interface Props {
    subject: Subject;
    episodes: readonly Step[];
    /** The id of the episode to open on. */
    first: number | undefined;
    /** What the history lacks, if anything. */
    notice: string | undefined;
  }

  let { subject, episodes, first, notice }: Props = $props();

  const playback = new Playback(
    () => episodes,
    untrack(() => first),
  );
  const { index, episode, playing, last } = $derived(playback);
  const legend = $derived(
    Object.entries(HINTS).filter(([hint]) => episodes.some((each) => each.narrative_hint === hint)),
  );

  let dialog = $state.raw<{ name: 'annotate' | 'restore'; episode: Step }>();

  function open(name: 'annotate' | 'restore') {
    playback.playing = false;
    if (episode && !(name === 'restore' && subject.isFile)) dialog = { name, episode };
  }

  function handleKey(event: KeyboardEvent) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (dialog || overlay.open || altKey || ctrlKey || metaKey || event.defaultPrevented) return;
    const isIn = (selector: string) => target instanceof Element && target.closest(selector);
    // Fields, and panes that scroll, have their own use for these keys.
    if (isIn('dialog, input, select, [role="region"], [role="group"]')) return;
    const name = shortcutOf(SHORTCUTS.replay, event);
    if (name === 'play' && !isIn('button:not([data-step])')) playback.toggle();
    else if (name === 'annotate' || name === 'restore') open(name);
    else if (name === 'earlier' || name === 'later')
      playback.go(index + (name === 'later' ? 1 : -1));
    else if (!playback.press(key)) return;
    event.preventDefault();
  }
</script>

<svelte:window onkeydown={handleKey} />

<div class="player">
  <section class="stage" aria-label="Player">
    <PanelBar>
      <Button
        variant="primary"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        shortcut={SHORTCUTS.replay.play}
        disabled={last === 0}
        onclick={() => playback.toggle()}
      />
      <Button
        variant="quiet"
        icon={ChevronLeft}
        label="Earlier"
        shortcut={SHORTCUTS.replay.earlier}
        onclick={() => playback.go(index - 1)}
      />
      <span class="position muted number">{figure(index + 1)} of {figure(last + 1)}</span>
      <Button
        variant="quiet"
        icon={ChevronRight}
        label="Later"
        shortcut={SHORTCUTS.replay.later}
        onclick={() => playback.go(index + 1)}
      />
      {#if notice}<span title={notice}><Badge>Older commits unread</Badge></span>{/if}
      <ul class="legend muted" aria-label="Legend">
        {#each legend as [hint, look] (hint)}
          <li title={look.meaning}><HintGlyph {look} />{look.label}</li>
        {/each}
        {#if episodes.some(({ dead_end }) => dead_end)}
          <li title="Written, then backed out">
            <HintGlyph look={{ ...HINTS.working_tree_save, colour: 'currentColor' }} hollow />Dead
            end
          </li>
        {/if}
      </ul>
    </PanelBar>
    <Timeline {episodes} {index} onseek={(to) => playback.go(to)} />
  </section>

  <StepList {episodes} {index} onchoose={(to) => playback.go(to)} />
  {#if episode}<StepDetail {subject} {episode} onopen={open} />{/if}
</div>

{#if dialog?.name === 'annotate'}
  <AnnotateDialog {subject} episode={dialog.episode} onclose={() => (dialog = undefined)} />
{:else if dialog}
  <RestoreDialog
    {subject}
    episode={dialog.episode}
    isCurrent={dialog.episode.ast_hash === episodes.at(-1)?.ast_hash}
    onrestored={() => playback.go(last)}
    onclose={() => (dialog = undefined)}
  />
{/if}

<style>
  .player {
    display: grid;
    grid-template: auto minmax(0, 1fr) / clamp(250px, 30%, 400px) minmax(0, 1fr);
    height: 100%;
  }

  .stage {
    --bar-inset: var(--space-3);
    --control-height: 24px;
    grid-column: 1 / -1;
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  .position {
    min-width: 8ch;
    text-align: center;
    white-space: nowrap;
  }

  .legend {
    display: flex;
    gap: var(--space-3);
    margin-left: auto;
    overflow: hidden;
    white-space: nowrap;
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
</style>
