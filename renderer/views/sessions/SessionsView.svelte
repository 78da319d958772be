<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import type { SessionRecord } from '../../../main/sessions';
  import type { Row } from '../../components/appearance';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Split from '../../components/Split.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import ImportSessions from '../../sessions/ImportSessions.svelte';
  import { sessionHref } from '../../sessions/session-links';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted, dotted } from '../../wording';
  import SearchButton from '../brain/SearchButton.svelte';
  import SessionPane from './SessionPane.svelte';

  const PAGE = 200;

  const status = useEngineStatus();

  let limit = $state(PAGE);

  const query = new Query(
    () => engine.invoke('list_sessions', { limit }),
    ({ event }) => event === 'session_changed',
  );
  const { results, total } = $derived(query.data ?? { results: [], total: 0 });
  const wanted = $derived(router.route.params.id);
  const named = $derived(results.find(({ session_id }) => session_id === wanted));
  /** A link may name a session that is further back than the list goes yet. */
  const isFurther = $derived(Boolean(wanted && !named && results.length < total));
  const current = $derived(named ?? (isFurther ? undefined : results[0]));

  $effect(() => {
    if (isFurther && results.length >= limit) limit *= 4;
    // Another session may come first at any moment, and Undo must stay with the one on show.
    else if (current && !wanted) select(current);
  });

  function select({ session_id }: SessionRecord) {
    if (session_id !== wanted) router.replace(sessionHref(session_id));
  }

  /** An open session may only be waiting for its user. */
  function stateOf({ session_id, ended_at }: SessionRecord) {
    const active = status.sessions.data?.results.find((each) => each.session_id === session_id);
    if (active?.is_working) return 'At work';
    return ended_at ? undefined : 'Open';
  }

  function rowOf(session: SessionRecord): Row {
    const { title, agent, repo_id, branch, last_active_at } = session;
    const state = stateOf(session);
    return {
      title: title || 'No prompt yet',
      about: dotted(state, agent, repo_id, branch),
      time: last_active_at,
      tone: state === 'At work' ? 'good' : undefined,
    };
  }
</script>

<Page title="Sessions" about={current && [current.repo_id]}>
  {#snippet actions()}
    {#if results.length < total}
      <Button variant="quiet" onclick={() => (limit *= 4)}>
        {counted(total - results.length, 'earlier session')}
      </Button>
    {/if}
    {#if current}<SearchButton source="session" repo={current.repo_id} />{/if}
  {/snippet}
  <Loaded {query} rows={6}>
    {#if current}
      <Split label="Sessions" items={results} {current} {rowOf} onselect={select}>
        {#key current.session_id}
          <SessionPane
            id={current.session_id}
            standing={stateOf(current)}
            onforgotten={() => router.replace(sessionHref(undefined))}
          />
        {/key}
      </Split>
    {:else if !isFurther}
      <EmptyState
        icon={MessagesSquare}
        title="No sessions yet"
        advice="What a connected agent is asked, saves and runs appears here, to review and to undo."
      >
        <ImportSessions />
      </EmptyState>
    {/if}
  </Loaded>
</Page>
