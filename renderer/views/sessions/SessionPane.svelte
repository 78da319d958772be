<!-- @component One session: what it left behind, its turns beside their diffs, and the way back. -->
<script lang="ts">
  import Undo from '@lucide/svelte/icons/undo-2';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Detail from '../../components/Detail.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { changesGraph } from '../../repositories/engine-status.svelte';
  import { changesSession } from '../../sessions/session-links';
  import { keyHandler } from '../../shell/keyboard';
  import { router } from '../../shell/router.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { counted, dateAndTime, dotted } from '../../wording';
  import Aftermath from './Aftermath.svelte';
  import FileDiffs from './FileDiffs.svelte';
  import type { Review, UndoRequest } from './review';
  import TurnRow from './TurnRow.svelte';
  import UndoDialog from './UndoDialog.svelte';

  const TURNS_AT_A_TIME = 20;

  interface Props {
    id: string;
    standing?: 'At work' | 'Open';
    onforgotten: () => void;
  }

  let { id, standing, onforgotten }: Props = $props();

  const query: Query<Review> = new Query(
    () => engine.invoke('get_session', { session_id: id }),
    (event) => changesSession(event, id) || changesGraph(event, query.data?.repo_id),
  );

  let mode = $state<'turns' | 'files'>('turns');
  let most = $state(TURNS_AT_A_TIME);
  let undoing = $state.raw<UndoRequest>();
  let isForgetting = $state(false);

  const linkedTurn = $derived(Number(router.route.params.turn) || Infinity);
  const canUndo = $derived(query.data?.files.some(({ undone_by }) => !undone_by) ?? false);

  function undoAll() {
    if (canUndo) undoing = { label: 'Undo this session', session_id: id };
  }

  const keys = keyHandler(SHORTCUTS.sessions, { undo: undoAll });
</script>

<svelte:window onkeydown={keys} />

<Loaded {query} rows={8}>
  {#snippet children(session)}
    {const { turns, files, undos, note, warning } = $derived(session)}
    {const hidden = $derived(Math.max(0, Math.min(turns.length - most, linkedTurn - 1)))}
    <Detail label="Session" title={session.title || 'No prompt yet'} wide>
      {#snippet about()}
        {#if standing}<Badge tone={standing === 'At work' ? 'good' : 'neutral'}>
            {standing}
          </Badge>{/if}
        <span title={session.root}>
          {dotted(session.agent, session.repo_id, session.branch, dateAndTime(session.started_at))}
        </span>
      {/snippet}
      {#if warning}<Notice
          tone="warning"
          message="Its transcript had a fault."
          advice={warning}
        />{/if}
      {#if note}<p class="muted">{note}</p>{/if}
      {#each undos as { undo_id, turns: numbers } (undo_id)}
        <Notice
          tone="good"
          message="Undone: {numbers.length === 1 ? 'turn' : 'turns'} {numbers.join(', ')}."
        >
          <Button onclick={() => (undoing = { label: 'Take back the undo', session_id: undo_id })}>
            Take back
          </Button>
        </Notice>
      {/each}
      <Aftermath {session} />
      <Segmented
        boxed
        label="Show"
        options={[
          { value: 'turns', label: 'Turns', count: turns.length },
          { value: 'files', label: 'Net change', count: files.length },
        ]}
        bind:value={mode}
      />
      {#if mode === 'files'}
        <FileDiffs {files} />
        {#if files.length === 0}<p class="muted">No file is known to have changed.</p>{/if}
      {:else}
        {#if hidden > 0}
          <Button variant="quiet" onclick={() => (most += TURNS_AT_A_TIME)}>
            {counted(hidden, 'earlier turn')}
          </Button>
        {/if}
        {#each turns.slice(hidden) as turn (turn.turn)}
          <TurnRow
            {turn}
            isLinked={turn.turn === linkedTurn}
            onundo={() =>
              (undoing = { label: `Undo turn ${turn.turn}`, session_id: id, turn: turn.turn })}
          />
        {/each}
      {/if}
      {#snippet actions()}
        <Button
          icon={Undo}
          shortcut={SHORTCUTS.sessions.undo}
          disabled={!canUndo}
          onclick={undoAll}
        >
          Undo session
        </Button>
        <Button variant="quiet" onclick={() => (isForgetting = true)}>Forget</Button>
      {/snippet}
    </Detail>
  {/snippet}
</Loaded>

{#if undoing}
  <UndoDialog request={undoing} onundone={query.refresh} onclose={() => (undoing = undefined)} />
{/if}
{#if isForgetting}
  <FormDialog
    label="Forget this session?"
    action="Forget"
    variant="danger"
    send={() => engine.invoke('forget_session', { session_id: id }).then(onforgotten)}
    onclose={() => (isForgetting = false)}
  >
    <p>
      Its record is erased for good, with all that was learned from it. Its code stays as it is, and
      can no longer be undone here.
    </p>
  </FormDialog>
{/if}
