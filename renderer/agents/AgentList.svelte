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

  function toggle(listed: Listed) {
    const { agent, project, connected } = listed;
    void attempt(async () => {
      const operation = connected ? 'disconnect_agents' : 'connect_agents';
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
        {const verb = $derived(listed.connected ? 'Disconnect' : 'Connect')}
        <li>
          <Setting label={listed.title} hint={hintOf(listed)}>
            {#if listed.connected}<Badge tone="good">Connected</Badge>{/if}
            <Button
              aria-label="{verb} {listed.title}"
              onclick={() => {
                showsAll ||= shown === results;
                toggle(listed);
              }}
            >
              {verb}
            </Button>{#snippet below()}{#if last?.key === keyOf(listed) && last.outcome}<Changes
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
