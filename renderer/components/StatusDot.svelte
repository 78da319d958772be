<script lang="ts">
  import type { Tone } from './appearance';

  let { tone }: { tone: Tone } = $props();
</script>

<span class={tone} aria-hidden="true"></span>

<style>
  span {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
  }

  .neutral {
    border: 1.5px solid var(--stroke);
  }

  .accent {
    background: var(--accent);
  }

  .good {
    background: var(--good);
  }

  .warning {
    background: var(--warning);
  }

  .danger {
    background: var(--danger);
  }
</style>
