<!-- @component An HTTP method and a path. Methods take one width, so that paths line up. -->
<script lang="ts">
  let { method, path }: { method: string; path: string } = $props();
</script>

<span class="route code" title="{method} {path}">
  <span class="method muted">{method}</span>
  <span class="truncate">{path}</span>
</span>

<style>
  .route {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    min-width: 0;
  }

  .method {
    flex: none;
    min-width: 6ch;
    font-size: var(--size-tiny);
  }
</style>
