<!-- @component Broken uses: each cause once, with a link to every place that it broke. -->
<script lang="ts">
  import { groups } from 'd3';
  import type { BrokenUse } from '../../main/code';
  import Badge from '../components/Badge.svelte';
  import { counted, figure } from '../wording';
  import FilePath from './FilePath.svelte';
  import { symbolHref } from './symbol-links';

  interface Props {
    label: string;
    /** `root` is the worktree that has the use, if any does, and `where` a word for it. */
    uses: (BrokenUse & { root: string | null; where?: string })[];
    /** How many causes show until more are asked for. */
    most?: number;
  }

  let { label, uses, most = 20 }: Props = $props();

  const MOST_PLACES = 6;
  const STEP = 100;

  let more = $state(0);
  const causes = $derived(groups(uses, (use) => `${use.root} ${use.certainty} ${use.message}`));
</script>

{#snippet rest(words: string)}
  <button class="muted" onclick={() => (more += STEP)}>and {words}</button>
{/snippet}

<ul class="small" aria-label={label}>
  {#each causes.slice(0, most + more) as [key, places] (key)}
    {const { message, where, certainty } = $derived(places[0]!)}
    <li>
      <p class="cause">
        <bdi>{message}</bdi>
        {#if where}<span class="muted">in <bdi>{where}</bdi></span>{/if}
        {#if certainty === 'possible'}<Badge>Possible</Badge>{/if}
      </p>
      {#each places.slice(0, MOST_PLACES + more) as { root, symbol_id, file_path, line }, index (index)}
        <a class="text-link" href={root === null ? undefined : symbolHref(root, symbol_id, line)}>
          <FilePath path={file_path} {line} />
        </a>
      {/each}
      {#if places.length > MOST_PLACES + more}
        {@render rest(`${figure(places.length - MOST_PLACES - more)} more`)}
      {/if}
    </li>
  {/each}
  {#if causes.length > most + more}
    <li>{@render rest(counted(causes.length - most - more, 'more cause'))}</li>
  {/if}
</ul>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-4);
    padding: var(--space-1) var(--space-2) var(--space-1) var(--indent, var(--space-6));
  }

  .cause {
    width: 100%;
    max-height: 4lh;
    overflow: hidden;
    font-size: var(--size-text);
    overflow-wrap: anywhere;
  }

  a,
  button {
    display: flex;
    align-items: center;
    min-width: 0;
    min-height: 24px;
  }

  button:hover {
    color: var(--accent);
  }
</style>
