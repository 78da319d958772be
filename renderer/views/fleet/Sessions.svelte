<!-- @component The sessions whose hooks have run lately, each with its worktree. -->
<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import AgentLink from '../../agents/AgentLink.svelte';
  import { sessionHref } from '../../sessions/session-links';
  import { folderName, moment } from '../../wording';
  import type { Board } from './board';
  import Rows from './Rows.svelte';

  let { board }: { board: Board } = $props();
</script>

<Rows title="Live sessions" items={board.status.sessions}>
  {#snippet cells({ session_id, agent_id, branch, root, task, last_seen_at }, tabindex)}
    <span class="agent"><AgentLink agent={agent_id} repo={board.repo} {tabindex} /></span>
    <span class="branch small" title={root}>
      <GitBranch size={12} /><span class="truncate">
        {branch ?? 'detached'} <span class="muted">in {folderName(root)}</span>
      </span>
    </span>
    <a
      class="wide quiet-link truncate"
      href={task && session_id ? sessionHref(session_id) : undefined}
      title={task}
      tabindex={task && session_id ? tabindex : undefined}
    >
      {task}
    </a>
    <time class="muted small number" datetime={last_seen_at}>{moment(last_seen_at)}</time>
  {/snippet}
</Rows>

<style>
  .agent,
  .branch {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    width: clamp(140px, 20%, 200px);
  }

  .branch {
    width: clamp(80px, 20%, 220px);
  }
</style>
