<!-- @component Shows the patch back to a version, and applies exactly that patch. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Diff from '../../code/Diff.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import type { Step, Subject } from './episodes';

  const SIDES = [
    { value: 'after', label: 'As this episode left it' },
    { value: 'before', label: 'As it was before' },
  ] as const;

  interface Props {
    subject: Subject;
    episode: Step;
    /** Whether the file has this episode's version, so that the one before it is meant. */
    isCurrent: boolean;
    onrestored: () => void;
    onclose: () => void;
  }

  let { subject, episode, isCurrent, onrestored, onclose }: Props = $props();

  let side = $state<'before' | 'after'>(untrack(() => isCurrent) ? 'before' : 'after');

  const request = $derived({
    repo_id: subject.repo,
    symbol: subject.id,
    episode_id: episode.episode_id,
    before: side === 'before',
  });
  const preview = new Query(() => engine.invoke('restore_symbol', request));

  async function restore() {
    const file_hash = preview.data?.file_hash;
    try {
      await engine.invoke('restore_symbol', { ...request, file_hash, apply: true });
    } catch (thrown) {
      preview.refresh();
      throw thrown;
    }
    onrestored();
  }
</script>

<FormDialog
  label="Restore {subject.name}"
  action="Write to file"
  isReady={Boolean(preview.data?.patch) && !preview.failure && !preview.pending}
  width={720}
  send={restore}
  {onclose}
>
  <Segmented boxed label="Version" options={SIDES} bind:value={side} />
  <Loaded query={preview} rows={4}>
    {#snippet children({ patch, file_path, note })}
      {#if patch}
        <p class="muted">
          This changes <code>{file_path}</code>. The code that it replaces stays in the history.
        </p>
        <div><Diff diff={patch.replaceAll('\r', '')} path={file_path} /></div>
      {/if}
      {#if note}<Notice tone="warning" message={note} />{/if}
    {/snippet}
  </Loaded>
</FormDialog>

<style>
  div {
    max-height: 45vh;
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
</style>
