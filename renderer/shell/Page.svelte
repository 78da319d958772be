<!-- @component The frame of every view: back and forward, a heading, actions, freshness, and the content. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Snippet } from 'svelte';
  import Button from '../components/Button.svelte';
  import Notice from '../components/Notice.svelte';
  import { useEngineStatus } from '../repositories/engine-status.svelte';
  import FreshnessNotices from '../repositories/FreshnessNotices.svelte';
  import RepositoryPicker from '../repositories/RepositoryPicker.svelte';
  import type { Scope } from '../repositories/scope.svelte';
  import { folderName } from '../wording';
  import { router } from './router.svelte';
  import { SHORTCUTS } from './shortcuts';

  interface Props {
    title: string;
    /** What leads up to the title. */
    trail?: Snippet;
    /** The repository that the view is about, and those that it could be about. */
    scope?: Scope;
    /** Without a scope, the repositories or worktrees whose state the view depends on. */
    about?: string[];
    actions?: Snippet;
    children: Snippet;
  }

  let { title, trail, scope, about, actions, children }: Props = $props();

  /** An address may hold anything. */
  const LONGEST_NAME = 80;

  const status = useEngineStatus();
  const checkouts = $derived(
    (about ?? (scope ? [scope.repo] : [])).flatMap((repo) => status.checkout(repo) ?? []),
  );
</script>

<svelte:head><title>{title} · Cairn</title></svelte:head>

<div class="page">
  <header>
    <div class="history">
      <Button
        variant="quiet"
        icon={ArrowLeft}
        label="Back"
        shortcut={SHORTCUTS.anywhere.back}
        disabled={!router.canGoBack}
        onclick={() => router.back()}
      />
      <Button
        variant="quiet"
        icon={ArrowRight}
        label="Forward"
        shortcut={SHORTCUTS.anywhere.forward}
        disabled={!router.canGoForward}
        onclick={() => router.forward()}
      />
    </div>
    {@render trail?.()}
    <h1 class="truncate">{title}</h1>
    {#if scope}<RepositoryPicker {...scope} />{/if}
    <div class="actions">{@render actions?.()}</div>
  </header>
  <div class="notices">
    {#if scope?.unknown}
      <Notice
        tone="warning"
        message="Not indexed: {folderName(scope.unknown).slice(0, LONGEST_NAME)}."
        advice="It may have been removed. This is {scope.repo}."
      />
    {/if}
    <FreshnessNotices {checkouts} />
  </div>
  <div class="content">{@render children()}</div>
</div>

<style>
  .page {
    display: grid;
    grid-template: var(--bar-height) auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 0 var(--space-3) 0 var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  .history {
    display: flex;
  }

  h1 {
    flex: none;
    max-width: 40%;
    font-weight: var(--weight-strong);
  }

  .actions {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-left: auto;
    padding-left: var(--space-4);
  }

  .notices {
    --control-height: 24px;
  }

  .notices > :global(*) {
    min-height: var(--panel-bar-height);
    padding: var(--space-1) var(--space-3) var(--space-1) 15px;
    border-bottom: 1px solid var(--border);
    border-radius: 0;
  }

  .content {
    overflow: auto;
  }
</style>
