<!-- @component The conflicts that the referee or a person has decided lately. -->
<script lang="ts">
  import Sentence from '../../agents/Sentence.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Heading from '../../components/Heading.svelte';
  import { counted, shortMoment } from '../../wording';
  import { shortName, type Board } from './board';

  const AT_FIRST = 3;

  let { board }: { board: Board } = $props();

  let showsAll = $state(false);
  const shown = $derived(showsAll ? board.decided : board.decided.slice(0, AT_FIRST));

  function deciderOf({ resolved_via, relayed }: Board['decided'][number]): string {
    if (resolved_via === 'referee') return 'By the referee';
    return relayed ? 'Relayed by an agent' : 'By you';
  }
</script>

{#if shown.length > 0}
  <div class="stack">
    <Heading title="Decided" count={board.decided.length} />
    <ul class="framed" aria-label="Decided">
      {#each shown as decision (decision.escalation_id)}
        {const { parties, contested_symbols, winner, resolution, resolved_at } = $derived(decision)}
        {const title = $derived(
          `${parties.join(' and ')} on ${contested_symbols.map(shortName).join(', ')}`,
        )}
        <li>
          <p class="line">
            <span class="title truncate" {title}>
              <Sentence sentence={title} agents={parties} repo={board.repo} />
            </span>
            <Badge>{deciderOf(decision)}</Badge>
            {#if resolved_at}
              <time class="muted small number" datetime={resolved_at}>
                {shortMoment(resolved_at)}
              </time>
            {/if}
          </p>
          <p class="muted small" dir="auto">
            {#if winner && !resolution?.startsWith(`${winner} proceeds`)}<bdi>{winner}</bdi> proceeds.{/if}
            {resolution}
          </p>
        </li>
      {/each}
    </ul>
    {#if shown.length < board.decided.length}
      <Button variant="quiet" onclick={() => (showsAll = true)}>
        {counted(board.decided.length - shown.length, 'earlier decision')}
      </Button>
    {/if}
  </div>
{/if}

<style>
  li {
    padding: var(--space-2) var(--space-3);
    overflow-wrap: anywhere;
  }

  li + li {
    border-top: 1px solid var(--border);
  }

  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    white-space: nowrap;
  }

  .title {
    flex: 1;
  }
</style>
