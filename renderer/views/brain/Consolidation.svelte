<!-- @component What a consolidation would do now, and the earlier ones, each with its way back. -->
<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { InputOf } from '../../../main/engine/operations';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Column from '../../components/Column.svelte';
  import Heading from '../../components/Heading.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { moment } from '../../wording';
  import { changesIn } from './changes';
  import Changes from './Changes.svelte';
  import { changesBrain } from './place';

  let { repo }: { repo: string } = $props();

  const preview = new Query(
    async () => changesIn(await engine.invoke('consolidate', { repo_id: repo, dry_run: true })),
    (event) => event.event === 'consolidation_changed' || changesBrain(event, repo),
  );
  const runs = new Query(
    () => engine.invoke('list_consolidations', { repo_id: repo }),
    ({ event }) => event === 'consolidation_changed',
  );
  let busy = $state(false);

  async function consolidate(input: InputOf<'consolidate'> = {}) {
    busy = true;
    await attempt(() => engine.invoke('consolidate', { repo_id: repo, ...input }));
    busy = false;
  }
</script>

<Column>
  <section class="framed" aria-label="Preview" aria-busy={busy}>
    <header>
      <div>
        <h2>If it ran now</h2>
        <p class="muted small">
          {preview.data?.length === 0
            ? 'There is nothing to archive, promote or merge.'
            : 'It also runs once a day while Cairn is idle, and can be undone.'}
        </p>
      </div>
      <Button
        variant="primary"
        disabled={busy || !preview.data?.length}
        onclick={() => consolidate()}
      >
        Consolidate
      </Button>
    </header>
    <Loaded query={preview}>
      {#snippet children(groups)}<Changes {repo} {groups} open />{/snippet}
    </Loaded>
  </section>
  <Loaded query={runs} rows={0}>
    {#snippet children({ results })}
      {#if results.length > 0}<div class="earlier"><Heading title="Earlier runs" /></div>{/if}
      {#each results as run (run.run_id)}
        <section class="framed" aria-label="Run {run.run_id}">
          <header>
            <h2>
              {moment(run.timestamp)}
              <span class="muted small">{run.started_by === 'daily' ? 'Daily' : 'On request'}</span>
            </h2>
            {#if run.can_undo}
              <Button
                icon={Undo2}
                disabled={busy}
                onclick={() => consolidate({ undo: true, run_id: run.run_id })}
              >
                Undo
              </Button>
            {:else}
              <Badge>Undone</Badge>
            {/if}
          </header>
          <Changes {repo} groups={changesIn(run)} open={false} />
        </section>
      {/each}
    {/snippet}
  </Loaded>
</Column>

<style>
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
    padding: var(--space-3) var(--space-4);
    background: var(--surface-sunken);
  }

  h2 {
    font-weight: var(--weight-strong);
  }

  h2 span {
    margin-left: var(--space-1);
    font-weight: normal;
  }

  .earlier {
    margin-bottom: calc(-1 * var(--space-4));
  }
</style>
