<!-- @component The frame of one pattern, experience, plan or paused task, with its actions. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Prose from '../../components/Prose.svelte';
  import { attempt } from '../../shell/toasts.svelte';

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

  function confirm() {
    isAsking = false;
    void attempt(ondelete);
  }
</script>

<article aria-label="This {noun}">
  <header>
    <div class="about muted small">{@render about()}</div>
    {#if oncorrect}<Button icon={Pencil} onclick={oncorrect}>Correct</Button>{/if}
    <Button variant="quiet" icon={Trash} label="Delete" onclick={() => (isAsking = true)} />
    <h2 dir="auto"><Prose text={title} /></h2>
  </header>
  {@render children()}
</article>

{#if isAsking}
  <Dialog label="Delete this {noun}?" onclose={() => (isAsking = false)}>
    <p class="muted">{warning}</p>
    <div class="choices">
      <Button onclick={() => (isAsking = false)}>Cancel</Button>
      <Button variant="danger" onclick={confirm}>Delete</Button>
    </div>
  </Dialog>
{/if}

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 760px);
    align-content: start;
    gap: var(--space-5);
    padding: var(--space-4) var(--space-5) var(--space-5);
    overflow: auto;
    overflow-wrap: anywhere;
  }

  header,
  .about,
  .choices {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
  }

  .about {
    flex: 1;
  }

  h2 {
    width: 100%;
    font-size: 18px;
    font-weight: var(--weight-strong);
    line-height: 1.35;
  }

  h2 :global(code) {
    font-size: 0.9em;
  }

  .choices {
    justify-content: end;
  }
</style>
