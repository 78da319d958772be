<!-- @component The map as lists: what a search found, or what the selected place holds and uses. -->
<script lang="ts">
  import { sum } from 'd3';
  import { tick } from 'svelte';
  import FilePath from '../../code/FilePath.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import Button from '../../components/Button.svelte';
  import ErrorState from '../../components/ErrorState.svelte';
  import Heading from '../../components/Heading.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TextField from '../../components/TextField.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { router } from '../../shell/router.svelte';
  import { counted, dotted, figure } from '../../wording';
  import { entryOf, entryOfSymbol, sizeText, type Entry } from './entries';
  import EntryList from './EntryList.svelte';
  import type { Exploration } from './exploration.svelte';
  import { isLeaf } from './scene';

  let { exploration }: { exploration: Exploration } = $props();

  const status = useEngineStatus();
  const { atlas, scene, selected, links, matches, contents } = $derived(exploration);
  const community = $derived(selected && scene.communityAt(selected));
  const isSearching = $derived(exploration.search.trim() !== '');

  const lists: Record<string, Entry[]> = $derived.by((): Record<string, Entry[]> => {
    if (isSearching) return { Matches: matches.data ?? [] };
    if (!selected) return { Communities: contents.map(entryOf) };
    const Links = links.data?.entries ?? [];
    if (isLeaf(selected)) return { Links };
    if (!community) return { Symbols: contents.map(entryOf), Links };
    return {
      Files: contents.map(entryOf),
      'Key symbols': community.key_symbols.map(entryOfSymbol),
      Links,
    };
  });
  let chosen = $state('');
  const tabs = $derived(Object.keys(lists));
  const tab = $derived(tabs.includes(chosen) ? chosen : tabs[0]!);
  const unit = $derived(lists[tab]?.[0]?.count?.unit);
  const source = $derived({ Matches: matches, Links: links }[tab]);

  const facts = $derived.by(() => {
    if (!selected) {
      const symbols = sum(scene.files.values(), ({ size }) => size);
      const whole = status.checkout(atlas.repo);
      return [
        partOf(scene.files.size, whole?.files, 'file'),
        partOf(symbols, whole?.symbols, 'symbol'),
      ];
    }
    const cohesion = community && `${Math.round(community.cohesion * 100)}% cohesion`;
    return [dotted(selected.kind, sizeText(selected), cohesion)];
  });

  /** Home gives the whole, of which the map draws a part. */
  function partOf(drawn: number, whole = 0, noun: string): string {
    return drawn < whole ? `${figure(drawn)} of ${counted(whole, noun)}` : counted(drawn, noun);
  }

  let list = $state<EntryList>();
  let entersFirstMatch = $state(false);

  $effect(() => {
    if (!entersFirstMatch || matches.pending) return;
    entersFirstMatch = false;
    if (matches.data?.[0]) exploration.select(matches.data[0].address);
  });

  async function choose({ address }: Entry) {
    const place = contents.find((each) => each.address === address);
    if (place) exploration.enter(place);
    else exploration.select(address);
    chosen = '';
    await tick();
    list?.focus();
  }

  function pressInSearch(event: KeyboardEvent) {
    if (event.key === 'Enter') entersFirstMatch = true;
    else if (event.key === 'Escape') exploration.search = '';
    else if (event.key === 'ArrowDown') list?.focus();
  }
</script>

<aside aria-label="Map as a list">
  <div class="search">
    <TextField
      label="Find on the map"
      placeholder="Find a file or symbol"
      onkeydown={pressInSearch}
      bind:value={exploration.search}
    />
  </div>
  {#if !isSearching}
    <header>
      <h2 class="heading truncate" title={selected?.name}>{selected?.name ?? atlas.repo}</h2>
      {#if selected?.address.file && selected.address.file !== selected.name}<FilePath
          path={selected.address.file}
        />{/if}
      {#each facts as fact (fact)}<p class="muted small number">{fact}</p>{/each}
    </header>
    {#if selected?.address.file}
      {const id = $derived(selected.address.symbol ?? selected.address.file)}
      <div class="row">
        <Button onclick={() => router.go(symbolHref(atlas.repo, id))}>Open in Symbol view</Button>
      </div>
    {/if}
  {/if}
  <div class="row tabs">
    {#if tabs.length > 1}
      <Segmented
        label="List"
        options={tabs.map((value) => ({ value, label: value }))}
        bind:value={() => tab, (value) => (chosen = value)}
      />
    {:else}
      <Heading title={tab} count={lists[tab]?.length} />
    {/if}
    {#if unit && tab !== 'Links' && tabs.length < 3 && !isSearching}
      <span class="unit muted small">{unit}s</span>
    {/if}
  </div>
  {#if source?.failure}
    <ErrorState failure={source.failure} retry={source.refresh} />
  {:else}
    <EntryList
      bind:this={list}
      label={tab}
      entries={lists[tab] ?? []}
      pending={source?.pending}
      {exploration}
      {choose}
    />
  {/if}
  {#if !selected && !isSearching}
    <footer class="muted small">
      Not counted: modules, fields, files that define nothing, and tests{atlas.includeTests()
        ? ' that use no source'
        : ''}.
    </footer>
  {/if}
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    min-height: 0;
    padding-top: var(--space-3);
    border-left: 1px solid var(--border);
  }

  .search,
  .row,
  header {
    display: flex;
    padding: 0 var(--space-3);
  }

  header {
    flex-direction: column;
    color: var(--text-muted);
  }

  h2 {
    color: var(--text);
  }

  .unit {
    margin-left: auto;
  }

  footer {
    padding: var(--space-2) var(--space-3);
    border-top: 1px solid var(--border);
  }

  .tabs {
    align-items: center;
    margin-bottom: calc(-1 * var(--space-2));
  }
</style>
