<script lang="ts">
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import AddFolderForm from '../../repositories/AddFolderForm.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import Page from '../../shell/Page.svelte';
  import AddedFolder from './AddedFolder.svelte';
  import ConnectAgent from './ConnectAgent.svelte';
  import SeeItWork from './SeeItWork.svelte';
  import Step from './Step.svelte';
  import WhatIsKept from './WhatIsKept.svelte';

  const status = useEngineStatus();
  const setup = new Query(
    () => engine.invoke('get_agent_setup', {}),
    ({ event }) => event === 'agent_connected',
  );
  const recording = new Query(
    () =>
      Promise.all([
        engine.invoke('get_settings', {}),
        engine.invoke('list_sessions', { limit: 1 }),
      ]),
    ({ event }) => event === 'settings_changed' || event === 'session_changed',
  );

  const firstCall = $derived(setup.data?.first_call ?? null);
  /** Hooks help an agent that never calls a tool, and a session that was not imported proves them. */
  const hasHooks = $derived(
    status.sessions.data?.results.some(({ imported }) => !imported) ?? false,
  );
  const indexed = $derived(
    status.repositories.find((each) => each.indexed_at && each.files > 0)?.repo_id,
  );
  const needsFolder = $derived(!indexed && !status.repositories.some((each) => each.job_id));
</script>

<Page title="Get started">
  <div class="column">
    <p class="welcome">Give your agents a memory of your code</p>
    <p class="promise muted">
      They hear what an edit breaks, and what was learned before. Nothing leaves this computer.
    </p>
    <ol>
      <Step
        number={1}
        title="Add a folder"
        summary="Cairn reads its code and follows every save. It writes nothing there."
        done={indexed !== undefined}
      >
        <Loaded query={status.query} rows={2}>
          {#each status.repositories as repository (repository.repo_id)}
            <AddedFolder {repository} />
          {/each}
          {#if needsFolder}<AddFolderForm />{/if}
        </Loaded>
      </Step>
      <Step
        number={2}
        title="Connect an agent"
        summary="This adds Cairn's tools, hooks and skills to its config. Disconnecting takes them out again. The last step says what the hooks record."
        done={firstCall !== null || hasHooks}
      >
        <Loaded query={setup} rows={2}>
          {#snippet children(data)}<ConnectAgent setup={data} />{/snippet}
        </Loaded>
      </Step>
      <Step
        number={3}
        title="See it work"
        summary={indexed
          ? 'Ask your agent something that a text search cannot answer.'
          : 'Once a folder is indexed, a question to try appears here.'}
        done={indexed !== undefined && firstCall !== null}
      >
        {#if indexed}<SeeItWork repoId={indexed} {firstCall} />{/if}
      </Step>
      <Step
        number={4}
        title="Remember sessions"
        summary="The next agent hears of your corrections and of unfinished work, and you can undo a session."
        done={recording.data !== undefined &&
          (recording.data[1].total > 0 || !recording.data[0].settings.record_sessions)}
      >
        <Loaded query={recording} rows={2}>
          {#snippet children([{ settings }])}<WhatIsKept
              {settings}
              hasFolder={indexed !== undefined}
            />{/snippet}
        </Loaded>
      </Step>
    </ol>
  </div>
</Page>

<style>
  .column {
    max-width: 680px;
    margin: 0 auto;
    padding: clamp(var(--space-5), 16vh - 72px, 96px) var(--space-5) 0;
  }

  .welcome {
    font-size: var(--size-title);
    font-weight: var(--weight-strong);
    letter-spacing: -0.015em;
  }

  .promise {
    margin-bottom: clamp(var(--space-5), 4vh, 40px);
  }
</style>
