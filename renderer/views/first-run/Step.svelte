<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Snippet } from 'svelte';

  interface Props {
    number: number;
    title: string;
    summary: string;
    done: boolean;
    children: Snippet;
  }

  let { number, title, summary, done, children }: Props = $props();
</script>

<li>
  <span class={['marker small number', { done }]}>
    {#if done}
      <Check size={13} /><span class="visually-hidden">Done</span>
    {:else}
      {number}
    {/if}
  </span>
  <div class="body stack">
    <div>
      <h2>{title}</h2>
      <p class="muted">{summary}</p>
    </div>
    {@render children()}
  </div>
</li>

<style>
  li {
    position: relative;
    display: grid;
    grid-template-columns: 22px minmax(0, 1fr);
    gap: var(--space-4);
    padding-bottom: clamp(20px, 3.2vh, var(--space-6));
  }

  li:not(:last-child)::before {
    content: '';
    position: absolute;
    inset: 28px auto 6px 10.5px;
    border-left: 1px solid var(--border-strong);
  }

  .marker {
    display: grid;
    place-items: center;
    height: 22px;
    border: 1px solid var(--border-strong);
    border-radius: 50%;
    color: var(--text-secondary);
    font-weight: var(--weight-medium);
  }

  .done {
    border-color: transparent;
    background: var(--good-wash);
    color: var(--good);
  }

  .body {
    gap: var(--space-3);
  }

  h2 {
    font-weight: var(--weight-strong);
    line-height: 22px;
  }
</style>
