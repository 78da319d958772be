<!-- @component A repository in which no agent is at work, which is not to say that none ever was. -->
<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesSession, sessionHref } from '../../sessions/session-links';
  import { counted, moment } from '../../wording';

  let { repo }: { repo: string } = $props();

  const query = new Query(
    () => engine.invoke('list_sessions', { repo_id: repo, limit: 1 }),
    changesSession,
  );
</script>

<Loaded {query} rows={0}>
  {#snippet children({ results: [last], total })}
    <EmptyState
      icon={Bot}
      title="No agent is at work in {repo}"
      advice={last
        ? `It has had ${counted(total, 'session')}. The last was active at ${moment(last.last_active_at)}.`
        : 'A connected agent appears when its session starts, and any other when it declares an intent, claims a task or takes a lock. Add a task for one to claim, or join one from a shell.'}
    >
      {#if last}
        <a class="text-link" href={sessionHref(last.session_id)}>See what they did</a>
      {:else}
        <CopyBlock noun="command" text="cairn fleet update my-agent --status active" />
      {/if}
    </EmptyState>
  {/snippet}
</Loaded>
