<!-- @component Installs the packaged app's command. An npm package has brought its own. -->
<script lang="ts">
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';

  const query = new Query(() => engine.invoke('get_installation', {}));

  const install = () => attempt(() => engine.invoke('install_command', {}).then(query.refresh));
</script>

{#if query.data?.packaged}
  <div class="row">
    <div>
      <p>The <code>cairn</code> command</p>
      <p class="muted small">
        At <code>{query.data.command_path}</code>.
        {#if !query.data.on_path}Add that folder to your PATH if your shell does not find it.{/if}
      </p>
    </div>
    {#if query.data.command_installed}
      <Badge tone="good">Installed</Badge>
    {:else}
      <Button onclick={install}>Install</Button>
    {/if}
  </div>
{/if}

<style>
  .row {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
  }
</style>
