<script lang="ts">
  import AgentList from '../../agents/AgentList.svelte';
  import Doctor from '../../agents/Doctor.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import Page from '../../shell/Page.svelte';
  import Backups from './Backups.svelte';
  import CommandRow from './CommandRow.svelte';
  import { groupsOf, THREADS } from './fields';
  import ModelSettings from './ModelSettings.svelte';
  import Routing from './Routing.svelte';
  import Section from './Section.svelte';
  import SettingRow from './SettingRow.svelte';

  const status = useEngineStatus();
  const query = new Query(
    () => engine.invoke('get_settings', {}),
    ({ event }) => event === 'settings_changed',
  );
</script>

<Page title="Settings">
  <Loaded {query} rows={8}>
    {#snippet children({ settings, problems })}
      <div class="settings">
        {#each problems as problem (problem)}
          <Notice tone="warning" message="The settings have a problem." advice={problem} />
        {/each}
        <Section title="Agents">
          <div><AgentList /></div>
          <Doctor />
        </Section>
        <Section title="Search model">
          {#if status.query.data}<ModelSettings model={status.query.data.model} />{/if}
          <SettingRow field={THREADS} value={settings.embedding_threads} />
        </Section>
        {#each groupsOf(settings) as { title, fields } (title)}
          <Section {title}>
            {#each fields as field (field.name)}
              <SettingRow {field} value={settings[field.name]} />
            {/each}
            {#if title === 'General'}<CommandRow />{/if}
          </Section>
        {/each}
        <Section title="Routing"><Routing {settings} /></Section>
        <Section title="Backups"><Backups /></Section>
      </div>
    {/snippet}
  </Loaded>
</Page>

<style>
  .settings {
    display: grid;
    grid-template-columns: minmax(0, 720px);
    justify-content: center;
    gap: var(--space-5);
    padding: var(--space-5);
  }
</style>
