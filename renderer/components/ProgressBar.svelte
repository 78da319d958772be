<script lang="ts">
  interface Props {
    label: string;
    /** From 0 to 1. */
    share: number;
  }

  let { label, share }: Props = $props();
</script>

<div role="progressbar" aria-label={label} aria-valuenow={Math.round(share * 100)}>
  <span style:scale="{share} 1"></span>
</div>

<style>
  div {
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--surface-selected);
  }

  span {
    display: block;
    height: 100%;
    background: var(--accent);
    transform-origin: left;
    transition: scale var(--quick);
  }
</style>
