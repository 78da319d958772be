<script lang="ts">
  interface Props {
    name: string;
    /** On a control that tells a screen reader its key itself. */
    isHint?: boolean;
  }

  let { name, isHint }: Props = $props();
</script>

<kbd aria-hidden={isHint}>{name}</kbd>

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
