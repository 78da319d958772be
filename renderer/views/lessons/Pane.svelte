<!-- @component The frame of one pattern, experience, plan or paused task, with its actions. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Detail from '../../components/Detail.svelte';
  import FormDialog from '../../components/FormDialog.svelte';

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
</script>

<Detail label="This {noun}" {title} {about}>
  {@render children()}
  {#snippet actions()}
    {#if oncorrect}<Button onclick={oncorrect}>Correct</Button>{/if}
    <Button variant="danger" onclick={() => (isAsking = true)}>Delete</Button>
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
