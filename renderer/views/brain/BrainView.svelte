<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../components/Button.svelte';
  import ErrorState from '../../components/ErrorState.svelte';
  import Key from '../../components/Key.svelte';
  import Skeleton from '../../components/Skeleton.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import RepositoryPicker from '../../repositories/RepositoryPicker.svelte';
  import Page from '../../shell/Page.svelte';
  import { router } from '../../shell/router.svelte';
  import NewMemory from './NewMemory.svelte';
  import OneBrain from './OneBrain.svelte';
  import { GLOBAL } from './place';

  const status = useEngineStatus();
  const brains = $derived([...status.repositories.map(({ repo_id }) => repo_id), GLOBAL]);
  const repo = $derived(brains.find((id) => id === router.route.params.repo) ?? brains[0]!);

  let isWriting = $state(false);
  const write = () => (isWriting = true);
</script>

<Page title="Brain">
  {#snippet actions()}
    <RepositoryPicker {repo} repositories={brains} />
    <Button icon={Plus} aria-keyshortcuts="n" onclick={write}>New memory <Key name="N" /></Button>
  {/snippet}
  {#if status.query.data}
    {#key repo}<OneBrain {repo} onwrite={write} />{/key}
  {:else if status.query.failure}
    <ErrorState failure={status.query.failure} retry={status.query.refresh} />
  {:else}
    <Skeleton />
  {/if}
</Page>

{#if isWriting}<NewMemory {repo} onclose={() => (isWriting = false)} />{/if}
