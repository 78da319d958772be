<!-- @component A modal that is open for as long as it is mounted. The browser keeps focus in it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** Leaves the whole surface to the content, with no heading. */
    bare?: boolean;
    width?: number;
    onclose: () => void;
    children: Snippet;
  }

  let { label, bare = false, width = 480, onclose, children }: Props = $props();

  function showModal(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    dialog.showModal();
    return () => {
      // Closing gives focus back by itself, but being removed from the page does not.
      if (opener instanceof HTMLElement) opener.focus();
    };
  }

  /** The browser's own closing is told a frame later, and a key pressed meanwhile would be lost. */
  function closeAtOnce(event: Event) {
    event.preventDefault();
    onclose();
  }

  function closeFromBackdrop(event: MouseEvent) {
    if (event.target === event.currentTarget) onclose();
  }
</script>

<dialog
  aria-label={label}
  style:width="{width}px"
  {onclose}
  oncancel={closeAtOnce}
  onmousedown={closeFromBackdrop}
  {@attach showModal}
>
  {#if bare}
    {@render children()}
  {:else}
    <div>
      <h2 class="heading truncate">{label}</h2>
      {@render children()}
    </div>
  {/if}
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 64px);
    margin: 12vh auto auto;
    padding: 0;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow-overlay);
    color: inherit;
  }

  dialog::backdrop {
    background: var(--scrim);
  }

  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: 20px;
  }
</style>
