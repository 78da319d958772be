<!-- @component Installs the packaged app's command. An npm package has brought its own. -->
<script lang="ts">
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Setting from '../../components/Setting.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';

  const query = new Query(() => engine.invoke('get_installation', {}));

  const install = () => attempt(() => engine.invoke('install_command', {}).then(query.refresh));
</script>

{#if query.data?.packaged}
  {const { command_path, on_path } = $derived(query.data)}
  {const advice = $derived(
    on_path ? '' : ' Add that folder to your PATH if your shell does not find it.',
  )}
  <Setting label="The cairn command" hint={`At \`${command_path}\`.${advice}`}>
    {#if query.data.command_installed}
      <Badge tone="good">Installed</Badge>
    {:else}
      <Button onclick={install}>Install</Button>
    {/if}
  </Setting>
{/if}
