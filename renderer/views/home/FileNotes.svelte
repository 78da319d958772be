<!-- @component Files that each have something to be said about them. Nothing, if there are none. -->
<script lang="ts">
  import FilePath from '../../code/FilePath.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import { figure } from '../../wording';

  interface Props {
    title: string;
    notes: { file_path: string; line?: number; message: string }[];
    total: number;
    /** How many there are of each kind. */
    counts?: Record<string, number>;
  }

  let { title, notes, total, counts = {} }: Props = $props();

  const kinds = $derived(
    Object.entries(counts).map(([kind, count]) => `${figure(count)} ${kind.replace('_', ' ')}`),
  );
</script>

{#if total > 0}
  <Disclosure {title} count={total}>
    {#if kinds.length > 0}<p class="small muted">{kinds.join(' · ')}</p>{/if}
    <ul class="small" aria-label={title}>
      {#each notes as { file_path, line, message } (file_path)}
        <li>
          <FilePath path={file_path} {line} /><span class="note muted">{message}</span>
        </li>
      {/each}
      {#if total > notes.length}
        <li class="muted">and {figure(total - notes.length)} more</li>
      {/if}
    </ul>
  </Disclosure>
{/if}

<style>
  p,
  li {
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-6);
  }

  li {
    display: grid;
    grid-template-columns: 40% minmax(0, 1fr);
    column-gap: var(--space-4);
  }

  .note {
    overflow-wrap: anywhere;
  }
</style>
