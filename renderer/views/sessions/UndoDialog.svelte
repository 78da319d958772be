<!-- @component Shows the patch that takes work back, and applies exactly that patch. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { counted } from '../../wording';
  import FileDiffs from './FileDiffs.svelte';
  import type { UndoRequest } from './review';

  const MOST_NAMED = 10;

  interface Props {
    request: UndoRequest;
    onundone: () => void;
    onclose: () => void;
  }

  let { request, onundone, onclose }: Props = $props();

  let except = $state.raw<string[]>([]);

  const input = $derived({ session_id: request.session_id, turn: request.turn, except });
  const preview = new Query(() => engine.invoke('undo_session', input));
  const { files, conflicts } = $derived(preview.data ?? { files: [], conflicts: [] });

  async function apply() {
    const patch_hash = preview.data?.patch_hash;
    try {
      await engine.invoke('undo_session', { ...input, patch_hash, apply: true });
    } catch (thrown) {
      preview.refresh();
      throw thrown;
    }
    onundone();
  }

  function linesOf(first?: number, last?: number): string {
    if (first === undefined) return '';
    return first === last ? `, line ${first}` : `, lines ${first} to ${last}`;
  }
</script>

{#snippet leaveOut(path: string)}
  <Button
    variant="quiet"
    aria-label="Leave out {path}"
    onclick={() => (except = [...except, path])}
  >
    Leave out
  </Button>
{/snippet}

<FormDialog
  label={request.label}
  action={files.length > 0 ? `Write ${counted(files.length, 'file')}` : 'Write'}
  isReady={files.length > 0 && conflicts.length === 0 && !preview.failure && !preview.pending}
  width={760}
  send={apply}
  {onclose}
>
  <Loaded query={preview} rows={4}>
    {#snippet children({ note, not_undone })}
      {#if files.length > 0}
        <p class="muted">Later edits by others stay, and you can take this back.</p>
      {/if}
      <div class="patch stack">
        {#each conflicts.slice(0, MOST_NAMED) as { file_path, start_line, end_line, reason }, index (index)}
          <Notice message="{file_path}{linesOf(start_line, end_line)}:" advice={reason}>
            {@render leaveOut(file_path)}
          </Notice>
        {/each}
        {#if note}<Notice tone="warning" message={note} />{/if}
        {#each not_undone.slice(0, MOST_NAMED) as { file_path, reason }, index (index)}
          <Notice tone="warning" message="{file_path} stays as it is." advice={reason} />
        {/each}
        {#if not_undone.length > MOST_NAMED}
          <p class="muted small">So do {counted(not_undone.length - MOST_NAMED, 'other file')}.</p>
        {/if}
        <FileDiffs {files} action={leaveOut} />
      </div>
    {/snippet}
  </Loaded>
  {#snippet aside()}
    {#if except.length > 0}
      <Button variant="quiet" onclick={() => (except = [])}>
        Include {counted(except.length, 'file')} again
      </Button>
    {/if}
  {/snippet}
</FormDialog>

<style>
  .patch {
    grid-auto-rows: max-content;
    max-height: 50vh;
    overflow: hidden auto;
  }
</style>
