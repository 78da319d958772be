<script lang="ts">
  let { activity }: { activity: string } = $props();
</script>

<div role="status" aria-label="Loading">
  <svg viewBox="0 0 120 84" width="120" aria-hidden="true">
    <circle cx="50" cy="42" r="26" />
    <circle cx="95" cy="26" r="17" />
    <circle cx="90" cy="63" r="13" />
    <circle cx="14" cy="62" r="10" />
    <circle cx="17" cy="20" r="8" />
  </svg>
  <p class="muted">{activity}…</p>
</div>

<style>
  div {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-3);
    height: 100%;
    background: var(--surface-sunken);
  }

  circle {
    fill: var(--surface-selected);
  }
</style>
