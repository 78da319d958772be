<!-- @component The server for each role that orient knows, and the skill for each route. -->
<script lang="ts">
  import type { Settings } from '../../../main/platform/settings/schema';
  import Disclosure from '../../components/Disclosure.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { capitalised } from '../../wording';

  type Name = 'server_roles' | 'route_skills';

  let { settings }: { settings: Settings } = $props();

  const query = new Query(
    () => engine.invoke('get_routing', {}),
    ({ event }) => event === 'settings_changed',
  );

  function save(name: Name, key: string, value: string) {
    const others = Object.entries(settings[name]).filter(
      ([each]) => each.replaceAll('_', ' ') !== key,
    );
    const entries = value.trim() === '' ? others : [...others, [key, value]];
    void attempt(() =>
      engine.invoke('update_settings', { settings: { [name]: Object.fromEntries(entries) } }),
    );
  }
</script>

{#snippet fields(name: Name, noun: string, entries: [key: string, value: string | undefined][])}
  <div class="fields">
    {#each entries as [key, value] (key)}
      <span>{capitalised(key)}</span>
      <TextField
        label="{noun} for {key}"
        placeholder="None"
        value={value ?? ''}
        onchange={({ currentTarget }) => save(name, key, currentTarget.value)}
      />
    {/each}
  </div>
{/snippet}

<div class="routing">
  <Loaded {query}>
    {#snippet children({ roles, routes, problems })}
      {#each problems as { path, message } (path)}
        <Notice tone="warning" message="{path} is not in use." advice={message} />
      {/each}
      <Disclosure
        title="Your MCP server for each role"
        count={roles.filter(({ server }) => server).length}
      >
        {@render fields(
          'server_roles',
          'Server',
          roles.map(({ role, server }) => [role, server]),
        )}
      </Disclosure>
      <Disclosure
        title="Your skill for each route"
        count={Object.keys(settings.route_skills).length}
      >
        {@render fields(
          'route_skills',
          'Skill',
          routes.map(({ name }) => [name, settings.route_skills[name]]),
        )}
      </Disclosure>
    {/snippet}
  </Loaded>
</div>

<style>
  .routing {
    margin-top: -1px;
  }

  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 260px;
    align-items: center;
    gap: var(--space-2) var(--space-4);
    padding: var(--space-2);
  }
</style>
