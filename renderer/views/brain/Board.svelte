<!-- @component The three tiers side by side. Where an open document leaves no room, only its own. -->
<script lang="ts">
  import Brain from '@lucide/svelte/icons/brain';
  import { tick } from 'svelte';
  import type { Shelves, Tier } from '../../../main/notes';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Heading from '../../components/Heading.svelte';
  import { router } from '../../shell/router.svelte';
  import { SHORTCUTS, shortcutOf } from '../../shell/shortcuts';
  import { capitalised } from '../../wording';
  import type { Browser } from './browser.svelte';
  import CardList from './CardList.svelte';

  interface Props {
    repo: string;
    browser: Browser;
    shelves: Shelves;
    onwrite: () => void;
  }

  const COLUMNS: { tier: Tier; meaning: string; whenEmpty: string }[] = [
    { tier: 'working', meaning: 'New', whenEmpty: 'New memories start here.' },
    {
      tier: 'episodic',
      meaning: 'Proved useful',
      whenEmpty: 'A memory comes here once agents have used it a few times.',
    },
    {
      tier: 'semantic',
      meaning: 'Kept for good',
      whenEmpty: 'The most used and most linked memories end up here.',
    },
  ];

  let { repo, browser, shelves, onwrite }: Props = $props();

  const lists: Partial<Record<Tier, CardList>> = $state({});
  const filled = $derived(
    COLUMNS.map(({ tier }) => tier).filter((tier) => shelves[tier].total > 0),
  );
  const holder = $derived(
    filled.find((tier) => shelves[tier].results.some(({ id }) => id === router.route.params.id)),
  );
  let visited = $state<Tier>();
  const current = $derived(
    visited && filled.includes(visited) ? visited : (filled[0] ?? 'working'),
  );

  $effect(() => {
    if (holder) visited = holder;
  });

  async function cross(event: KeyboardEvent, from: Tier) {
    const side = shortcutOf(SHORTCUTS.columns, event);
    const next = side && filled[filled.indexOf(from) + (side === 'left' ? -1 : 1)];
    if (!next) return;
    event.preventDefault();
    visited = next;
    await tick();
    await lists[next]?.focus();
  }
</script>

{#if filled.length > 0}
  <div class="board">
    {#each COLUMNS as { tier, meaning, whenEmpty } (tier)}
      <div
        class={['column', { current: tier === current }]}
        role="presentation"
        onkeydown={(event) => cross(event, tier)}
      >
        <header>
          <Heading title={capitalised(tier)} count={shelves[tier].total} />
          <span class="muted small truncate">{meaning}</span>
        </header>
        <CardList
          {repo}
          {browser}
          {whenEmpty}
          label={capitalised(tier)}
          shelf={shelves[tier]}
          bind:this={lists[tier]}
        />
      </div>
    {/each}
  </div>
{:else}
  <EmptyState
    icon={Brain}
    title="No memories yet"
    advice="Agents keep what they decide and discover, and the next one is told unasked. You can write one too."
  >
    <Button variant="primary" onclick={onwrite}>Write a memory</Button>
  </EmptyState>
{/if}

<style>
  .board {
    display: grid;
    grid: minmax(0, 1fr) / auto-flow minmax(0, 1fr);
    height: 100%;
    padding: 0 var(--space-1);
    background: var(--surface-sunken);
  }

  .column {
    display: grid;
    grid-template: 40px minmax(0, 1fr) / minmax(0, 1fr);
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    padding: 0 19px;
  }

  @container tab (width < 720px) {
    .column:not(.current) {
      display: none;
    }
  }
</style>
