<!-- @component The frame of one pattern, experience, plan or paused task, with its actions. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Detail from '../../components/Detail.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import { SHORTCUTS } from '../../shell/shortcuts';

  interface Props {
    noun: string;
    title: string;
    /** What deleting it does. */
    warning: string;
    about: Snippet;
    children: Snippet;
    ondelete: () => Promise<unknown>;
    oncorrect?: () => void;
  }

  let { noun, title, warning, about, children, ondelete, oncorrect }: Props = $props();
  let isAsking = $state(false);

  const ask = () => (isAsking = true);
  const keys = keyHandler(SHORTCUTS.lessons, { correct: () => oncorrect?.(), remove: ask });
</script>

<svelte:window onkeydown={keys} />

<Detail label="This {noun}" {title} {about}>
  {@render children()}
  {#snippet actions()}
    {#if oncorrect}<Button shortcut={SHORTCUTS.lessons.correct} onclick={oncorrect}>
        Correct
      </Button>{/if}
    <Button variant="danger" shortcut={SHORTCUTS.lessons.remove} onclick={ask}>Delete</Button>
  {/snippet}
</Detail>

{#if isAsking}
  <FormDialog
    label="Delete this {noun}?"
    action="Delete"
    variant="danger"
    send={ondelete}
    onclose={() => (isAsking = false)}
  >
    <p class="muted">{warning}</p>
  </FormDialog>
{/if}
