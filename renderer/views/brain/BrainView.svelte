<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../components/Button.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { useScope } from '../../repositories/scope.svelte';
  import Page from '../../shell/Page.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import NewMemory from './NewMemory.svelte';
  import OneBrain from './OneBrain.svelte';
  import { GLOBAL } from './place';

  const status = useEngineStatus();
  const scope = useScope([GLOBAL]);
  const repo = $derived(scope.current?.repo ?? GLOBAL);

  let isWriting = $state(false);
  const write = () => (isWriting = true);
</script>

<Page title="Brain" scope={scope.current}>
  {#snippet actions()}
    <Button icon={Plus} shortcut={SHORTCUTS.brain.write} onclick={write}>New memory</Button>
  {/snippet}
  <Loaded query={status.query}>
    {#key repo}<OneBrain {repo} onwrite={write} />{/key}
  </Loaded>
</Page>

{#if isWriting}<NewMemory {repo} onclose={() => (isWriting = false)} />{/if}
