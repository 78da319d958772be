<!-- @component What was asked, run and answered in one turn, beside what it saved. -->
<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Markdown from '../../components/markdown/Markdown.svelte';
  import { dateAndTime, dotted, moment } from '../../wording';
  import FileDiffs from './FileDiffs.svelte';
  import { OUTCOMES, type Turn } from './review';

  const FEW_COMMANDS = 3;
  const LONG_TEXT = 600;

  interface Props {
    turn: Turn;
    /** Whether the address names it. */
    isLinked: boolean;
    onundo: () => void;
  }

  let { turn, isLinked, onundo }: Props = $props();

  let isWhole = $state(false);

  const { prompt, answer, commands, commits, subagents, files, started_at } = $derived(turn);
  const isCut = $derived(!isWhole && Math.max(prompt.length, answer.length) > LONG_TEXT);
  const cut = (text: string) =>
    isCut && text.length > LONG_TEXT ? `${text.slice(0, LONG_TEXT)}…` : text;

  function reveal(section: HTMLElement) {
    if (isLinked) section.scrollIntoView();
  }
</script>

<section aria-label="Turn {turn.turn}" {@attach reveal}>
  <header class="small">
    <h3>Turn {turn.turn}</h3>
    <time class="muted number" datetime={started_at} title={dateAndTime(started_at)}>
      {moment(started_at)}
    </time>
    {#if files.some(({ undone_by }) => !undone_by)}
      <Button variant="quiet" onclick={onundo}>Undo turn {turn.turn}</Button>
    {/if}
  </header>
  <div class="sides">
    <div class="stack">
      {#if prompt}<p class="said prompt" dir="auto">{cut(prompt)}</p>{/if}
      {#each subagents as { id, type, task } (id)}
        <p class="muted small">{dotted('Subagent', type, task)}</p>
      {/each}
      {#each commits as { commit, subject } (commit)}
        <p class="line muted small"><GitCommit size={14} />{dotted(commit.slice(0, 7), subject)}</p>
      {/each}
      {#if commands.length > FEW_COMMANDS}
        <div class="framed">
          <Disclosure title="Commands" count={commands.length}>
            <div class="stack inset">{@render ran()}</div>
          </Disclosure>
        </div>
      {:else}
        {@render ran()}
      {/if}
      {#if answer}<Markdown text={cut(answer)} keepsLines />{/if}
      {#if isCut}<Button variant="quiet" onclick={() => (isWhole = true)}>Show all</Button>{/if}
    </div>
    <FileDiffs {files} />
  </div>
</section>

{#snippet ran()}
  {#each commands as { command, outcome, is_test, failure }, index (index)}
    {const { label, tone } = $derived(OUTCOMES[outcome])}
    <p class="line">
      <span class="code truncate" title={command}>$ {command}</span>
      {#if is_test || outcome === 'failed'}<Badge {tone}>{label}</Badge>{/if}
    </p>
    {#if failure}<p class="said code muted">{failure}</p>{/if}
  {/each}
{/snippet}

<style>
  section {
    container-type: inline-size;
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
  }

  header,
  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  header {
    min-height: var(--control-height);
    margin-bottom: var(--space-1);
  }

  h3 {
    font-weight: var(--weight-strong);
  }

  time {
    flex: 1;
  }

  .sides {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3) var(--space-5);

    @container (min-width: 640px) {
      grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    }
  }

  .said {
    white-space: pre-wrap;
  }

  .prompt {
    padding: 6px var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
  }

  .inset {
    padding: 0 var(--space-2) var(--space-2);
  }
</style>
