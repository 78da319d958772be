<!-- @component A repository's brain with the global one, or that alone: tabs, and the open document. -->
<script lang="ts">
  import { onMount, tick } from 'svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Select from '../../components/Select.svelte';
  import TextField from '../../components/TextField.svelte';
  import Toolbar from '../../components/Toolbar.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import Archive from './Archive.svelte';
  import Board from './Board.svelte';
  import { Browser } from './browser.svelte';
  import Consolidation from './Consolidation.svelte';
  import ContextPreview from './ContextPreview.svelte';
  import OtherNote from './pane/OtherNote.svelte';
  import Pane from './pane/Pane.svelte';
  import { besideHref, currentTab, TABS, type Tab } from './place';
  import Search from './Search.svelte';
  import { sourceNamed, SOURCES } from './sources';
  import Wiki from './wiki/Wiki.svelte';

  const ORDERS = [
    { value: 'newest', label: 'Newest' },
    { value: 'most_used', label: 'Most used' },
    { value: 'expiring', label: 'Expiring first' },
    { value: 'stale', label: 'Stale first' },
  ] as const;
  const SOURCE_OPTIONS = [
    { value: '', label: 'All sources' },
    ...Object.entries(SOURCES).map(([value, { all }]) => ({ value, label: all })),
  ];

  let { repo, onwrite }: { repo: string; onwrite: () => void } = $props();

  const browser = new Browser(() => repo);
  const tab = $derived(currentTab());
  const id = $derived(router.route.params.id);
  const words = $derived(router.route.params.q ?? '');
  const source = $derived(sourceNamed(router.route.params.source));
  const isSearching = $derived(words.trim() !== '' || source !== undefined);

  let frame: HTMLElement;

  function show(next: Tab | '') {
    router.go(hrefOf('brain', { repo, tab: next }));
  }

  /** It is kept in the address, so that Back returns to its results. */
  function search(change: { q?: string; source?: string }) {
    const next = { q: words, source, ...change };
    const params = { repo, tab, q: next.q || undefined, source: next.source || undefined };
    router.replace(hrefOf('brain', params));
  }

  // Another view's Search leads here with only a source.
  onMount(() => {
    if (source && !words && !id) focus('[type="search"]');
  });

  function focus(...selectors: string[]) {
    const found = selectors.map((selector) => frame.querySelector<HTMLElement>(selector));
    found.find((element) => element?.checkVisibility())?.focus();
  }

  async function close() {
    focus('.tab [aria-current="true"]', '.tab [tabindex="0"]');
    await tick();
    router.go(besideHref(repo));
  }

  const steer = keyHandler(SHORTCUTS.brain, {
    tab: ({ key }) => show(TABS[Number(key) - 1]!.value),
    search: () => focus('.tab [type="search"]', '[type="search"]'),
    write: () => onwrite(),
    close: () => id && close(),
  });

  function leaveSearch(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
    event.preventDefault();
    focus('.tab [tabindex="0"]');
  }
</script>

<svelte:window onkeydown={steer} />

<div class={['brain', { open: id }]} bind:this={frame}>
  <Toolbar>
    <Segmented
      label="Part of the brain"
      options={TABS}
      bind:value={() => (isSearching ? '' : tab), show}
    />
    {#snippet end()}
      {#if isSearching}
        <Select
          label="Source"
          options={SOURCE_OPTIONS}
          bind:value={() => source ?? '', (next) => search({ source: next })}
        />
      {:else if tab === 'memories' || tab === 'wiki'}
        <Select label="Order" options={ORDERS} bind:value={browser.order} />
      {/if}
      <TextField
        type="search"
        label="Search all notes"
        placeholder="Search all notes"
        dir="auto"
        bind:value={() => words, (q) => search({ q })}
        onkeydown={leaveSearch}
      />
    {/snippet}
  </Toolbar>
  <div class="tab">
    {#if isSearching}
      <Search {repo} words={words.trim()} {source} />
    {:else if tab === 'context'}
      <ContextPreview {repo} />
    {:else if tab === 'consolidation'}
      <Consolidation {repo} />
    {:else}
      <Loaded query={browser.query} rows={6}>
        {#snippet children(shelves)}
          {#if tab === 'memories'}
            <Board {repo} {browser} {shelves} {onwrite} />
          {:else if tab === 'wiki'}
            <Wiki {repo} {browser} {shelves} />
          {:else}
            <Archive {repo} {browser} shelf={shelves.archive} />
          {/if}
        {/snippet}
      </Loaded>
    {/if}
  </div>
  {#if id}
    {const Open = $derived(router.route.params.of ? OtherNote : Pane)}
    {#key id}<Open {repo} {id} onclose={close} />{/key}
  {/if}
</div>

<style>
  .brain {
    display: grid;
    grid-template: var(--bar-height) minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  .open {
    grid-template-columns: minmax(0, 1fr) clamp(420px, 34%, 560px);
  }

  .tab {
    overflow: auto;
    container: tab / inline-size;
  }
</style>
