<!-- @component Commits the decisions that are waiting. If that fails, it says why and keeps them. -->
<script lang="ts">
  import type { Decision } from '../../../main/notes';
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Failure } from '../../engine/failure';
  import { counted } from '../../wording';

  let { repo, decisions }: { repo: string; decisions: Map<string, Decision> } = $props();

  let busy = $state(false);
  let failure = $state.raw<Failure>();

  async function prune(commit: boolean) {
    busy = true;
    failure = undefined;
    const sent = [...decisions.values()];
    try {
      await engine.invoke('team_prune', { repo_id: repo, decisions: sent, commit });
      for (const { name } of sent) decisions.delete(name);
    } catch (thrown) {
      failure = Failure.from(thrown);
    }
    busy = false;
  }

  function discard() {
    failure = undefined;
    decisions.clear();
  }
</script>

{#if decisions.size > 0}
  <footer>
    {#if failure}<Notice message={failure.message} />{/if}
    <div>
      <p role="status">
        {counted(decisions.size, 'decision')} <span class="muted">for one commit</span>
      </p>
      <Button variant="quiet" disabled={busy} onclick={discard}>Discard</Button>
      {#if failure?.code === 'git_failed'}
        <Button onclick={() => prune(false)}>Save without a commit</Button>
      {/if}
      <Button variant="primary" disabled={busy} onclick={() => prune(true)}>
        Prune and commit
      </Button>
    </div>
  </footer>
{/if}

<style>
  footer {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }

  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  p {
    margin-right: auto;
  }
</style>
