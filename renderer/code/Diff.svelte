<!-- @component One file's unified diff, highlighted, with the changed words marked. Changed lines wrap. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import { counted } from '../wording';
  import { diffRows } from './diff-rows';

  interface Props {
    diff: string;
    /** Picks the language. */
    path: string;
    label?: string;
    /** False where the lines are no one stretch of the file. */
    numbered?: boolean;
  }

  const ROWS_AT_A_TIME = 400;
  const MARKS = { same: ' ', removed: '−', added: '+', gap: '⋯' };

  let { diff, path, numbered = true, label = `Changes to ${path}` }: Props = $props();

  const rows = $derived(diffRows(diff, path));
  const digits = $derived(String(rows.at(-1)?.newNumber ?? rows.at(-1)?.oldNumber).length);
  let shown = $derived(Math.min(rows.length, ROWS_AT_A_TIME));
</script>

<!-- The keyboard can scroll the pane around it only from something that it can focus. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="diff code syntax" role="group" aria-label={label} tabindex="0" style:--digits={digits}>
  {#each rows.slice(0, shown) as { kind, oldNumber, newNumber, indent, tokens }, row (row)}
    <div class={['row', kind]}>
      <span class="margin">
        {#if numbered}<i>{oldNumber}</i><i>{newNumber}</i>{/if}<b>{MARKS[kind]}</b>
      </span>
      <span class="text" style:--indent={indent}>
        {#each tokens as { text, role, changed }, index (index)}
          <span class={[role, { changed }]}>{text}</span>
        {/each}
      </span>
    </div>
  {/each}
  {#if shown < rows.length}
    <Button variant="quiet" onclick={() => (shown += ROWS_AT_A_TIME)}>
      {counted(rows.length - shown, 'more line')}
    </Button>
  {/if}
</div>

<style>
  .diff {
    padding: var(--space-1) 0;
    outline-offset: -2px;
  }

  .row {
    display: flex;
    padding-right: var(--space-2);
    line-height: 20px;
  }

  /* What wraps hangs below the line's own indent, so that it is not read as another line. */
  .text {
    --hang: min(var(--indent) * 1ch + 2ch, 20ch);
    min-width: 0;
    padding-left: var(--hang);
    overflow-wrap: anywhere;
    text-indent: calc(-1 * var(--hang));
    white-space: pre-wrap;
  }

  .same .text {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }

  .margin {
    display: flex;
    flex: none;
    gap: 1ch;
    padding: 0 1ch;
    color: var(--text-muted);
    text-align: right;
    user-select: none;
  }

  i {
    min-width: calc(var(--digits) * 1ch);
    font-style: normal;
  }

  b {
    width: 1ch;
    color: var(--tone, inherit);
    font-weight: normal;
  }

  .added {
    --tone: var(--good);
    background: var(--good-wash);
  }

  .removed {
    --tone: var(--danger);
    background: var(--danger-wash);
  }

  .gap {
    background: var(--surface-sunken);
  }

  .changed {
    background: color-mix(in srgb, var(--tone) 22%, transparent);
    color: var(--text);
  }
</style>
