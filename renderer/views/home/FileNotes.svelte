<!-- @component Files that each have something to be said about them. Nothing, if there are none. -->
<script lang="ts">
  import FilePath from '../../code/FilePath.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import { figure } from '../../wording';

  interface Props {
    title: string;
    notes: { file_path: string; line?: number; message: string }[];
    total: number;
  }

  let { title, notes, total }: Props = $props();
</script>

{#if total > 0}
  <Disclosure {title} count={total}>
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
  li {
    display: grid;
    grid-template-columns: 40% minmax(0, 1fr);
    column-gap: var(--space-4);
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-6);
  }

  .note {
    overflow-wrap: anywhere;
  }
</style>
