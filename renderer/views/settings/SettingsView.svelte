<script lang="ts">
  import type { Settings } from '../../../main/platform/settings/schema';
  import AgentList from '../../agents/AgentList.svelte';
  import Doctor from '../../agents/Doctor.svelte';
  import Column from '../../components/Column.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Part from '../../components/Part.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import Page from '../../shell/Page.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import Backups from './Backups.svelte';
  import CommandRow from './CommandRow.svelte';
  import ModelSettings from './ModelSettings.svelte';
  import { PAGES } from './pages';
  import Routing from './Routing.svelte';
  import SettingRow from './SettingRow.svelte';

  const status = useEngineStatus();
  const query = new Query(
    () => engine.invoke('get_settings', {}),
    ({ event }) => event === 'settings_changed',
  );
  const defaults = new Query(() => engine.invoke('get_default_settings', {}));

  const page = $derived(PAGES.find(({ id }) => id === router.route.params.section) ?? PAGES[0]!);
</script>

{#snippet rowsOfItsOwn(card: string, settings: Settings)}
  {#if card === 'Agents'}<AgentList />
  {:else if card === 'Connection'}<Doctor />
  {:else if card === 'General'}<CommandRow />
  {:else if card === 'Search model' && status.query.data}<ModelSettings
      model={status.query.data.model}
    />
  {:else if card === 'Routing'}<Routing {settings} />
  {:else if card === 'Backups'}<Backups />
  {/if}
{/snippet}

<Page title="Settings">
  <div class="settings">
    <ul aria-label="Sections">
      {#each PAGES as { id, title } (id)}
        <li>
          <a
            class="list-row"
            href={hrefOf('settings', { section: id })}
            aria-current={id === page.id}
            draggable="false"
          >
            {title}
          </a>
        </li>
      {/each}
    </ul>
    {#key page}
      <div class="cards">
        <Loaded {query} rows={8}>
          {#snippet children({ settings, problems })}
            <Column>
              {#each problems as problem (problem)}
                <Notice tone="warning" message="The settings have a problem." advice={problem} />
              {/each}
              {#each page.cards as { title, fields } (title)}
                <Part {title}>
                  <div class="framed">
                    {@render rowsOfItsOwn(title, settings)}
                    {#each fields as field (field.name)}<SettingRow
                        {field}
                        value={settings[field.name]}
                        byDefault={defaults.data?.settings[field.name]}
                      />{/each}
                  </div>
                </Part>
              {/each}
            </Column>
          {/snippet}
        </Loaded>
      </div>
    {/key}
  </div>
</Page>

<style>
  .settings {
    display: grid;
    grid-template: minmax(0, 1fr) / 188px minmax(0, 1fr);
    height: 100%;
  }

  ul {
    padding: var(--space-2);
    border-right: 1px solid var(--border);
  }

  a {
    height: 30px;
    margin-bottom: 2px;
  }

  .cards :global(section > h2) {
    margin-bottom: 2px;
    font-size: var(--size-heading);
  }

  .cards {
    overflow: hidden auto;
    scrollbar-gutter: stable;
  }
</style>
