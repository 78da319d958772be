<!-- @component What agents are doing, what is broken or waits for the person, and what is done. -->
<script lang="ts">
  import { brokenNow } from '../../code/broken-now';
  import BrokenUses from '../../code/BrokenUses.svelte';
  import Badge from '../../components/Badge.svelte';
  import ErrorState from '../../components/ErrorState.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { sessionHref } from '../../sessions/session-links';
  import { hrefOf } from '../../shell/route';
  import { counted, dotted, figure } from '../../wording';
  import { lookBegan, lookEnded } from './last-look';
  import OverviewList from './OverviewList.svelte';
  import OverviewRow from './OverviewRow.svelte';

  const MOST_ROWS = 4;

  const status = useEngineStatus();
  const activity = status.sessions;
  const breaks = brokenNow(() => status.repositoryIds);
  const inbox = new Query(
    () => engine.invoke('list_inbox', { limit: MOST_ROWS }),
    ({ event }) => event === 'inbox_changed',
  );

  let since = $state(lookBegan());
  let isLooking = true;

  const sessions = $derived(activity.data?.results ?? []);
  const working = $derived(status.working);
  const done = $derived(
    sessions.filter(
      (each) => !each.is_working && !each.imported && Date.parse(each.last_active_at) > since,
    ),
  );
  const broken = $derived(
    (breaks.data ?? []).map((use) => ({
      ...use,
      where: status.checkouts.length > 1 ? status.checkout(use.root)?.name : undefined,
    })),
  );
  const failure = $derived(activity.failure ?? inbox.failure);

  function leave() {
    if (isLooking) lookEnded(since);
    isLooking = false;
  }

  function comeBack() {
    if (!isLooking) since = lookBegan();
    isLooking = true;
  }

  $effect(() => leave);
</script>

<svelte:window onblur={leave} onpagehide={leave} onfocus={comeBack} />

{#snippet rows(some: typeof sessions)}
  {#each some.slice(0, MOST_ROWS) as session (session.session_id)}
    {const { is_working, files_saved, last_test } = $derived(session)}
    <OverviewRow
      href={sessionHref(session.session_id)}
      title={(is_working && session.last_prompt) || session.title || 'No prompt is known'}
      about={dotted(
        session.agent,
        session.repo_id,
        session.branch,
        files_saved > 0 && `${counted(files_saved, 'file')} saved`,
        !is_working && session.last_answer,
      )}
      time={session.last_active_at}
    >
      {#if last_test === 'failed'}<Badge tone="danger">tests failed</Badge>{/if}
    </OverviewRow>
  {/each}
  {#if some.length > MOST_ROWS}
    <a class="list-row muted small" href={sessionHref(undefined)}>More in Sessions</a>
  {/if}
{/snippet}

{#if failure}
  <ErrorState {failure} retry={() => [activity, inbox].forEach((query) => query.refresh())} />
{:else if activity.data && inbox.data}
  {const { results: waiting, total } = $derived(inbox.data)}
  <div class="framed">
    <OverviewList
      title="At work"
      count={working.length}
      none="No agent is in the middle of a turn."
    >
      {@render rows(working)}
    </OverviewList>
    {#if broken.length > 0}
      <OverviewList title="Broken now" count={broken.length} tone="danger">
        <BrokenUses label="Broken now" uses={broken} most={MOST_ROWS} />
      </OverviewList>
    {/if}
    <OverviewList title="Needs you" count={total} none="Nothing waits in the Inbox.">
      {#each waiting as { item_id, title, label, repo_id, blocking, created_at } (item_id)}
        <OverviewRow
          href={hrefOf('inbox', { item: item_id })}
          {title}
          about={dotted(label, repo_id)}
          time={created_at}
        >
          {#if blocking}<Badge tone="warning">an agent waits</Badge>{/if}
        </OverviewRow>
      {/each}
      {#if total > waiting.length}
        <a class="list-row muted small" href={hrefOf('inbox')}>
          and {figure(total - waiting.length)} more
        </a>
      {/if}
    </OverviewList>
    <OverviewList
      title="Since you last looked"
      count={done.length}
      none={working.length > 0 ? 'No other session was active.' : 'No session was active.'}
    >
      {@render rows(done)}
    </OverviewList>
  </div>
{/if}
