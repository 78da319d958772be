<!-- @component Open escalations, questions, alerts and stalls. They are settled in the Inbox. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Sentence from '../../agents/Sentence.svelte';
  import Badge from '../../components/Badge.svelte';
  import { hrefOf } from '../../shell/route';
  import { moment, withoutBackticks } from '../../wording';
  import { plain } from '../brain/words';
  import type { Board } from './board';
  import Rows from './Rows.svelte';

  let { board }: { board: Board } = $props();
</script>

<Rows title="Waiting" items={board.matters}>
  {#snippet cells({ item_id, kind, label, title, created_at }, tabindex)}
    <span class="kind">
      <Badge tone={kind === 'escalation' ? 'danger' : 'warning'}>{label}</Badge>
    </span>
    <span class="wide truncate" {title}>
      <Sentence
        sentence={withoutBackticks(plain(title))}
        agents={board.joined}
        repo={board.repo}
        tabindex={-1}
      />
    </span>
    <time class="muted small number" datetime={created_at}>{moment(created_at)}</time>
    <a
      class="text-link small"
      href={hrefOf('inbox', { item: item_id })}
      {tabindex}
      aria-label="Settle in the Inbox: {title}"
    >
      Settle <ArrowRight size={13} />
    </a>
  {/snippet}
</Rows>

<style>
  .kind {
    display: flex;
    flex: none;
    min-width: 86px;
  }

  a {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    margin-left: var(--space-2);
    height: var(--control-height);
    font-weight: var(--weight-medium);
  }
</style>
