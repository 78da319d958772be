<!-- @component A view of one repository. With none, it asks for one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from '../components/appearance';
  import Button from '../components/Button.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { overlay } from '../shell/overlay.svelte';
  import Page from '../shell/Page.svelte';
  import { useEngineStatus } from './engine-status.svelte';
  import { useScope, type Scope } from './scope.svelte';

  interface Props {
    title: string;
    empty: { icon: Icon; title: string; advice: string };
    children: Snippet<[Scope]>;
  }

  let { title, empty, children }: Props = $props();

  const status = useEngineStatus();
  const scope = useScope();
</script>

{#if scope.current}
  {#key scope.current.repo}{@render children(scope.current)}{/key}
{:else}
  <Page {title}>
    <Loaded query={status.query}>
      <EmptyState {...empty}>
        <Button variant="primary" onclick={() => (overlay.open = 'add-folder')}>Add folder</Button>
      </EmptyState>
    </Loaded>
  </Page>
{/if}
