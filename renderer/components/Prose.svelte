<!-- @component A sentence in which backticks mark a command, as they do in the engine's messages. -->
<script lang="ts">
  let { text = '' }: { text?: string } = $props();
</script>

<!-- A text that was cut short may end inside its code. -->
{#each text.split(/`([^`]+)(?:`|(?<=…)$)/) as part, index (index)}
  {#if index % 2 === 1}<code>{part}</code>{:else}{part}{/if}
{/each}
