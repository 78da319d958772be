<!-- @component The colour that something has in a drawing, beside its name. -->
<script lang="ts">
  let { colour }: { colour: string } = $props();
</script>

<span style:background={colour}></span>

<style>
  span {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
</style>
