<!-- @component The supported agents, each with the button that connects or disconnects it. -->
<script lang="ts">
  import type { AgentOutcome } from '../../main/agents';
  import type { ResultOf } from '../../main/engine/operations';
  import Badge from '../components/Badge.svelte';
  import Button from '../components/Button.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Setting from '../components/Setting.svelte';
  import { engine } from '../engine/engine.svelte';
  import { Query } from '../engine/query.svelte';
  import { attempt } from '../shell/toasts.svelte';
  import Changes from './Changes.svelte';

  type Listed = ResultOf<'list_agents'>['results'][number];

  const OPERATIONS = { Connect: 'connect_agents', Disconnect: 'disconnect_agents' } as const;

  const query = new Query(
    () => engine.invoke('list_agents', {}),
    ({ event }) => event === 'connections_changed',
  );

  let showsAll = $state(false);
  let last = $state.raw<{ key: string; outcome: AgentOutcome | undefined }>();

  const keyOf = ({ agent, project }: Listed) => `${agent} ${project}`;

  function hintOf({ problem, project, found }: Listed): string {
    if (problem) return problem;
    if (project) return `In \`${project}\``;
    return found ? 'Found on this computer' : 'Not found on this computer';
  }

  /** One that is partly connected can be finished, or taken back. */
  function verbsOf({ connected, partial }: Listed): (keyof typeof OPERATIONS)[] {
    return partial ? ['Connect', 'Disconnect'] : [connected ? 'Disconnect' : 'Connect'];
  }

  function change(listed: Listed, verb: keyof typeof OPERATIONS) {
    const { agent, project } = listed;
    void attempt(async () => {
      const operation = OPERATIONS[verb];
      const { results } = await engine.invoke(operation, { agents: [agent], project });
      last = { key: keyOf(listed), outcome: results[0] };
    });
  }
</script>

<Loaded {query} rows={3}>
  {#snippet children({ results })}
    {const inUse = $derived(results.filter((each) => each.found || each.project))}
    {const shown = $derived(showsAll || inUse.length === 0 ? results : inUse)}
    <ul aria-label="Agents">
      {#each shown as listed (keyOf(listed))}
        <li>
          <Setting label={listed.title} hint={hintOf(listed)}>
            {#if listed.partial}
              <Badge tone="warning">Partly connected</Badge>
            {:else if listed.connected}
              <Badge tone="good">Connected</Badge>
            {/if}
            <!-- By place, so that the focus stays on a button whose word changes. -->
            {#each verbsOf(listed) as verb, place (place)}
              <Button
                aria-label="{verb} {listed.title}"
                onclick={() => {
                  showsAll ||= shown === results;
                  change(listed, verb);
                }}
              >
                {verb}
              </Button>{/each}{#snippet below()}{#if last?.key === keyOf(listed) && last.outcome}<Changes
                  outcome={last.outcome}
                />{/if}{/snippet}
          </Setting>
        </li>
      {/each}
    </ul>
    {#if shown.length < results.length}
      <Setting
        label="Other agents"
        hint={results
          .filter((each) => !shown.includes(each))
          .map(({ title }) => title)
          .join(', ')}
      >
        <Button variant="quiet" onclick={() => (showsAll = true)}>Show all agents</Button>
      </Setting>
    {/if}
  {/snippet}
</Loaded>
