<script lang="ts">
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Search from '@lucide/svelte/icons/search';
  import Key from '../components/Key.svelte';
  import Logo from '../components/Logo.svelte';
  import StatusDot from '../components/StatusDot.svelte';
  import { connection } from '../engine/engine.svelte';
  import { useEngineStatus } from '../repositories/engine-status.svelte';
  import { overallFreshness, type StateLabel } from '../repositories/freshness';
  import { overlay } from './overlay.svelte';
  import { hrefOf } from './route';
  import { SHORTCUTS, keyName } from './shortcuts';
  import { VIEWS, type View, GROUPS } from './views';

  let { current }: { current: View | undefined } = $props();

  const status = useEngineStatus();
  const waiting = $derived(status.query.data?.inbox_open ?? 0);
  const working = $derived(status.working.length);
  const summary: StateLabel = $derived(
    connection.state === 'connected'
      ? overallFreshness(status.checkouts)
      : { label: 'Reconnecting', tone: 'warning' },
  );
</script>

{#snippet links(group: View['group'])}
  {#each VIEWS.filter((view) => view.group === group) as view (view.id)}
    <a
      class="item"
      href={hrefOf(view.id)}
      title={view.title}
      draggable="false"
      aria-current={view === current ? 'page' : undefined}
    >
      <view.icon size={16} />
      <span class="label">{view.title}</span>
      {#if view.id === 'inbox' && waiting > 0}
        <span class="count number">{waiting > 99 ? '99+' : waiting}</span>
      {:else if view.id === 'sessions' && working > 0}
        <span class="count working number" title="At work now">
          {working}<span class="visually-hidden">&nbsp;at work</span>
        </span>
      {/if}
    </a>
  {/each}
{/snippet}

<nav aria-label="Views">
  <div class="item brand"><Logo size={16} /><span class="label">Cairn</span></div>
  {#if status.query.data?.demo}
    <p class="demo" title="A made-up shop and scripted agents. None of this is your data.">Demo</p>
  {/if}
  <button class="item search" title="Search" onclick={() => (overlay.open = 'palette')}>
    <Search size={16} />
    <span class="label">Search <Key name={keyName(SHORTCUTS.anywhere.search)} /></span>
  </button>
  {@render links('top')}
  {#each GROUPS as group (group)}
    <p class="group muted"><span class="label">{group}</span></p>
    {@render links(group)}
  {/each}
  <span class="gap"></span>
  {@render links('bottom')}
  <button class="item" title="Shortcuts" onclick={() => (overlay.open = 'shortcuts')}>
    <Keyboard size={16} />
    <span class="label">Shortcuts <Key name={keyName(SHORTCUTS.anywhere.help)} /></span>
  </button>
  {#if status.query.data}
    <a class="item summary" href={hrefOf('home')} title={summary.label} draggable="false">
      <span class="dot"><StatusDot tone={summary.tone} /></span>
      <span class="label" role="status"><span class="truncate">{summary.label}</span></span>
    </a>{/if}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    gap: 2px;
    width: 196px;
    padding: 0 var(--space-2) var(--space-2);
    overflow: hidden auto;
    user-select: none;
  }

  .item {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    height: clamp(26px, 4vh, 30px);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    color: var(--text-secondary);
    font-weight: var(--weight-medium);
    outline-offset: -2px;
  }

  :is(a, button):hover,
  [aria-current] {
    background: var(--surface-selected);
  }

  .brand,
  [aria-current] {
    color: var(--text);
  }

  .brand {
    height: var(--bar-height);
    font-weight: var(--weight-strong);
  }

  .demo {
    margin-bottom: var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-solid);
    color: var(--on-accent);
    font-size: var(--size-tiny);
    line-height: 20px;
    text-align: center;
  }

  .search {
    margin-bottom: 6px;
  }

  .label {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: space-between;
    min-width: 0;
    white-space: nowrap;
  }

  .count {
    min-width: 18px;
    padding: 0 5px;
    border-radius: 9px;
    background: var(--accent-solid);
    color: var(--on-accent);
    font-size: var(--size-tiny);
    line-height: 18px;
    text-align: center;
  }

  .working {
    background: var(--good);
    color: var(--surface);
  }

  .gap {
    flex: 1;
  }

  .summary {
    color: var(--text-muted);
    font-size: var(--size-small);
    font-weight: normal;
  }

  .dot {
    display: flex;
    flex: none;
    justify-content: center;
    width: 16px;
  }

  .group {
    display: flex;
    flex: none;
    align-items: end;
    height: 32px;
    padding: 0 var(--space-2) 2px;
    font-size: var(--size-tiny);
    font-weight: var(--weight-medium);
  }

  /* With no room for its name, a group begins with a rule. */
  @media (width < 1100px) or (height < 700px) {
    .group {
      height: 0;
      margin: var(--space-1) var(--space-2);
      padding: 0;
      border-top: 1px solid var(--border-strong);
    }

    .group .label {
      display: none;
    }
  }

  @media (width < 1100px) {
    nav {
      width: 48px;
    }

    .count {
      position: absolute;
      top: -2px;
      right: -4px;
      scale: 0.8;
    }

    /* Out of sight, but still the name that a screen reader gives. */
    .label {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
