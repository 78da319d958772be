<script lang="ts">
  const WIDTHS = [42, 68, 55, 74, 36, 61];

  let { rows = 4 }: { rows?: number } = $props();
</script>

<div role="status" aria-label="Loading">
  {#each { length: rows }, row}
    <span style:width="{WIDTHS[row % WIDTHS.length]}%"></span>
  {/each}
</div>

<style>
  div {
    display: grid;
    align-content: start;
    gap: 14px;
    padding: var(--space-4);
    /* Most answers come sooner than this, and then nothing flashes. */
    animation: appear 150ms 150ms backwards;
  }

  span {
    max-width: 520px;
    height: 10px;
    border-radius: var(--radius-small);
    background: var(--surface-hover);
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
