<script lang="ts">
  import type { Tone } from './appearance';

  let { tone }: { tone: Tone } = $props();
</script>

<span data-tone={tone} aria-hidden="true"></span>

<style>
  span {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--tone);
  }

  [data-tone='neutral'] {
    background: none;
    border: 1.5px solid var(--stroke);
  }
</style>
