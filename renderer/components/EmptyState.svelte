<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './appearance';
  import Prose from './Prose.svelte';

  interface Props {
    icon: Icon;
    title: string;
    /** Says how to fill the view, or how to fix it. */
    advice: string;
    failed?: boolean;
    children?: Snippet;
  }

  let { icon: Glyph, title, advice, failed = false, children }: Props = $props();
</script>

<div class="state" role={failed ? 'alert' : undefined}>
  <span class={['glyph', { failed }]}><Glyph size={18} /></span>
  <h2>{title}</h2>
  <p class="muted"><Prose text={advice} /></p>
  {#if children}<div class="actions">{@render children()}</div>{/if}
</div>

<style>
  .state {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: safe center;
    height: 100%;
    padding: var(--space-5);
    overflow: auto;
    text-align: center;
  }

  .glyph {
    display: grid;
    flex: none;
    place-items: center;
    width: 40px;
    height: 40px;
    margin-bottom: var(--space-3);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-large);
    color: var(--text-secondary);
  }

  .failed {
    border-color: transparent;
    background: var(--danger-wash);
    color: var(--danger);
  }

  h2,
  p {
    max-width: 420px;
    overflow-wrap: anywhere;
    text-wrap: balance;
  }

  h2 {
    margin-bottom: var(--space-1);
    font-weight: var(--weight-strong);
  }

  .actions {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-2);
    width: min(100%, 440px);
    margin-top: var(--space-4);
  }
</style>
