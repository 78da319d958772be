<!-- @component What happened in the fleet, newest first. -->
<script lang="ts">
  import AlarmClock from '@lucide/svelte/icons/alarm-clock';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Import from '@lucide/svelte/icons/import';
  import Lock from '@lucide/svelte/icons/lock';
  import Scale from '@lucide/svelte/icons/scale';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Sentence from '../../agents/Sentence.svelte';
  import Heading from '../../components/Heading.svelte';
  import PanelBar from '../../components/PanelBar.svelte';
  import { moment, withoutBackticks } from '../../wording';
  import type { Board } from './board';

  let { board }: { board: Board } = $props();

  const GLYPHS = {
    task: CircleDot,
    lock: Lock,
    decision: Scale,
    message: MessageSquare,
    stall: Hourglass,
    wake: AlarmClock,
    import: Import,
  };
</script>

<PanelBar><Heading title="Activity" /></PanelBar>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
<ol class="small" tabindex="0">
  {#each board.journal as { id, kind, text, branch, timestamp } (id)}
    {const Glyph = $derived(GLYPHS[kind])}
    <li>
      <span class={['muted', kind]}><Glyph size={13} /></span>
      <div>
        <p>
          <Sentence sentence={withoutBackticks(text)} agents={board.joined} repo={board.repo} />
        </p>
        <p class="muted truncate">{moment(timestamp)}{branch && ` · ${branch}`}</p>
      </div>
    </li>
  {:else}
    <li class="muted">Claims, locks, questions and stalls are listed here.</li>
  {/each}
</ol>

<style>
  ol {
    padding: var(--space-2) 0;
    overflow: hidden auto;
    outline-offset: -2px;
  }

  li {
    display: flex;
    gap: var(--space-2);
    padding: 6px var(--space-4);
  }

  span {
    padding-top: 2px;
  }

  .stall {
    color: var(--danger);
  }

  div {
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
