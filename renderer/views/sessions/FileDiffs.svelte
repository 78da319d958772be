<!-- @component Changed files, each with its diff. Of many, only the first are open. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { FileChange, NetChange } from '../../../main/history';
  import Diff from '../../code/Diff.svelte';
  import FilePath from '../../code/FilePath.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import { counted } from '../../wording';

  const OPEN_FILES = 4;
  const FILES_AT_A_TIME = 50;
  const TONES = { added: 'good', removed: 'danger' } as const;

  interface Props {
    files: (FileChange & Partial<NetChange>)[];
    /** Stands at the end of a file's heading. */
    action?: Snippet<[path: string]>;
  }

  let { files, action }: Props = $props();

  const toggled = new SvelteSet<string>();
  let most = $state(FILES_AT_A_TIME);
</script>

<div class="stack">
  {#each files.slice(0, most) as { file_path, change, diff, note, root, ...file }, index (`${root} ${file_path}`)}
    {const isOpen = $derived(index < OPEN_FILES !== toggled.has(file_path))}
    <div class="framed">
      <div class="head">
        <button
          type="button"
          class="list-row"
          aria-expanded={isOpen}
          onclick={() => toggled.delete(file_path) || toggled.add(file_path)}
        >
          <FilePath path={file_path} />
          {#if change !== 'changed'}<Badge tone={TONES[change]}>{change}</Badge>{/if}
          {#if file.written_by === 'command'}<Badge>during a command</Badge>{/if}
          {#if file.undone_by}<Badge tone="accent">undone</Badge>{/if}
        </button>
        {@render action?.(file_path)}
      </div>
      {#if isOpen && diff.includes('\n@@')}
        <Diff diff={diff.replace(/\r|^--- .*\n\+\+\+ .*\n(?=@@)/gm, '')} path={file_path} />
      {:else if isOpen}
        <p class="muted small">{note ?? 'It has no lines to show.'}</p>
      {/if}
    </div>
  {/each}
  {#if files.length > most}
    <Button variant="quiet" onclick={() => (most += FILES_AT_A_TIME)}>
      {counted(files.length - most, 'more file')}
    </Button>
  {/if}
</div>

<style>
  .head {
    display: flex;
    align-items: center;
    padding: 2px;
    background: var(--surface-sunken);
  }

  .head:not(:last-child) {
    border-bottom: 1px solid var(--border);
  }

  .list-row {
    flex: 1;
  }

  p {
    padding: var(--space-2) var(--space-3);
  }
</style>
