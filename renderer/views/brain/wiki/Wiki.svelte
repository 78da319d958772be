<!-- @component The articles and the chunks that they are written from, beside the link graph. -->
<script lang="ts">
  import type { Shelves } from '../../../../main/notes';
  import Segmented from '../../../components/Segmented.svelte';
  import type { Browser } from '../browser.svelte';
  import CardList from '../CardList.svelte';
  import Links from './Links.svelte';

  const LISTS = {
    wiki: { label: 'Articles', whenEmpty: 'Ask an agent to write up what it has learnt.' },
    chunk: { label: 'Chunks', whenEmpty: 'Ask an agent to take in a document.' },
  };

  let { repo, browser, shelves }: { repo: string; browser: Browser; shelves: Shelves } = $props();

  let chosen = $state<keyof typeof LISTS>();
  const shown = $derived(
    chosen ?? (shelves.wiki.total === 0 && shelves.chunk.total > 0 ? 'chunk' : 'wiki'),
  );

  const options = $derived(
    (['wiki', 'chunk'] as const).map((value) => {
      return { value, label: LISTS[value].label, count: shelves[value].total };
    }),
  );
</script>

<div class="wiki">
  <div class="list">
    <header>
      <Segmented label="Documents" {options} bind:value={() => shown, (next) => (chosen = next)} />
    </header>
    {#key shown}<CardList {repo} {browser} shelf={shelves[shown]} {...LISTS[shown]} />{/key}
  </div>
  <div class="links"><Links {repo} /></div>
</div>

<style>
  .wiki {
    display: grid;
    grid-template: minmax(0, 1fr) / 280px minmax(0, 1fr);
    height: 100%;
  }

  .list {
    display: grid;
    grid-template: 40px minmax(0, 1fr) / minmax(0, 1fr);
    border-right: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  header {
    display: flex;
    align-items: center;
    padding: 0 var(--space-2);
  }

  @container tab (width < 720px) {
    .wiki {
      grid-template-columns: 240px minmax(0, 1fr);
    }
  }

  @container tab (width < 560px) {
    .wiki {
      grid-template-columns: minmax(0, 1fr);
    }

    .links {
      display: none;
    }
  }
</style>
