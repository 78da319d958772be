<!-- @component A path that loses its beginning when room is short, since its end says more. -->
<script lang="ts">
  interface Props {
    path: string;
    line?: number;
  }

  let { path, line }: Props = $props();
  const text = $derived(line === undefined ? path : `${path}:${line}`);
</script>

<span class="truncate small" title={text}><bdi dir="ltr">{text}</bdi></span>

<style>
  span {
    direction: rtl;
    text-align: left;
  }
</style>
