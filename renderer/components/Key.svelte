<script lang="ts">
  let { name }: { name: string } = $props();
</script>

<kbd>{name}</kbd>

<style>
  kbd {
    flex: none;
    min-width: 18px;
    padding: 0 var(--space-1);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-small);
    color: var(--text-muted);
    font: var(--size-tiny) / 16px var(--font-text);
    text-align: center;
    white-space: nowrap;
  }
</style>
