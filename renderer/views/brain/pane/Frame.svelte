<!-- @component What stands around an open note: its id, the way to close it, and its actions. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from '../../../components/Button.svelte';
  import Notice from '../../../components/Notice.svelte';
  import type { Query } from '../../../engine/query.svelte';
  import { SHORTCUTS } from '../../../shell/shortcuts';

  interface Props {
    name: string;
    query: Pick<Query<unknown>, 'failure' | 'refresh'>;
    onclose: () => void;
    actions: Snippet;
    children: Snippet;
  }

  let { name, query, onclose, actions, children }: Props = $props();
</script>

<aside aria-label="Open document">
  <header>
    <span class="code muted truncate" title={name}>{name}</span>
    <Button
      variant="quiet"
      icon={X}
      label="Close"
      shortcut={SHORTCUTS.brain.close}
      onclick={onclose}
    />
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <article tabindex="0">
    {#if query.failure}
      <Notice message={query.failure.message}>
        <Button variant="quiet" onclick={query.refresh}>Try again</Button>
      </Notice>
    {/if}
    {@render children()}
  </article>
  {@render actions()}
</aside>

<style>
  aside {
    display: grid;
    grid-template: 40px minmax(0, 1fr) auto / minmax(0, 1fr);
    border-left: 1px solid var(--border);
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    padding: 0 var(--space-3) 0 var(--space-5);
  }

  article {
    display: grid;
    grid: auto-flow max-content / minmax(0, 1fr);
    gap: var(--space-4);
    padding: var(--space-1) var(--space-5) var(--space-5);
    overflow: hidden auto;
    outline-offset: -2px;
  }
</style>
