<script lang="ts">
  import stones from '../../assets/stones.json';

  let { size = 18 }: { size?: number } = $props();
</script>

<svg width={size} height={size} viewBox="0 0 32 32" fill="currentColor" aria-hidden="true">
  {#each stones as outline (outline)}<path d={outline} />{/each}
</svg>
