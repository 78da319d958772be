<script lang="ts">
  import ArchiveIcon from '@lucide/svelte/icons/archive';
  import type { Shelves } from '../../../main/notes';
  import EmptyState from '../../components/EmptyState.svelte';
  import Heading from '../../components/Heading.svelte';
  import type { Browser } from './browser.svelte';
  import CardList from './CardList.svelte';

  interface Props {
    repo: string;
    browser: Browser;
    shelf: Shelves['archive'];
  }

  let { repo, browser, shelf }: Props = $props();
</script>

{#if shelf.total > 0}
  <div>
    <header><Heading title="Hidden from agents" count={shelf.total} /></header>
    <CardList {repo} {browser} {shelf} label="Archive" />
  </div>
{:else}
  <EmptyState
    icon={ArchiveIcon}
    title="The archive is empty"
    advice="What you forget, and what consolidation puts away, waits here until you restore or erase it."
  />
{/if}

<style>
  div {
    display: grid;
    grid-template: 40px minmax(0, 1fr) / minmax(0, 760px);
    justify-content: center;
    height: 100%;
    padding: 0 var(--space-1);
    background: var(--surface-sunken);
  }

  header {
    align-self: center;
    padding: 0 19px;
  }
</style>
