<!-- @component Where a symbol is, at the end of a row. It shows whole or not at all. -->
<script lang="ts">
  let { text = '' }: { text?: string } = $props();
</script>

<span class="room muted small"><bdi>{text}</bdi></span>

<style>
  .room {
    display: flex;
    flex: 1 1 0;
    flex-wrap: wrap;
    justify-content: end;
    min-width: 0;
    height: 18px;
    overflow: clip;
    white-space: nowrap;
  }

  /* This holds the first line, so that text that does not fit wraps out of sight. */
  .room::before {
    content: '';
    height: 100%;
  }
</style>
