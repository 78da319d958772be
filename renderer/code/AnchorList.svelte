<!-- @component The code that a note is tied to, and whether it has changed. -->
<script lang="ts">
  import type { Anchor } from '../../main/notes';
  import Badge from '../components/Badge.svelte';
  import Part from '../components/Part.svelte';
  import Prose from '../components/Prose.svelte';
  import { capitalised } from '../wording';
  import { symbolHref } from './symbol-links';

  const TONES = { fresh: 'good', changed: 'warning', gone: 'danger' } as const;

  let { repo, anchors }: { repo: string; anchors: Anchor[] } = $props();
</script>

{#if anchors.length > 0}
  <Part title="Code">
    {#each anchors as { symbol, state, change } (symbol)}
      <p>
        <a
          class="text-link code truncate"
          href={state === 'gone' ? undefined : symbolHref(repo, symbol)}
        >
          {symbol}
        </a>
        <Badge tone={TONES[state]}>{capitalised(state)}</Badge>
      </p>
      {#if change}<div class="muted small"><Prose text={change} /></div>{/if}
    {/each}
  </Part>
{/if}

<style>
  p {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
</style>
