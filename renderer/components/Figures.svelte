<!-- @component A row of numbers, each under its name. -->
<script lang="ts">
  let { figures }: { figures: Record<string, string> } = $props();
</script>

<dl>
  {#each Object.entries(figures) as [name, value] (name)}
    <div>
      <dt class="muted small truncate">{name}</dt>
      <dd class="number truncate">{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-4);
  }

  dd {
    font-size: var(--size-heading);
    font-weight: var(--weight-medium);
  }
</style>
