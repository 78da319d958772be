<!-- @component A confidence as one, two or three bars. -->
<script lang="ts">
  import type { Confidence } from '../../../main/notes';
  import { LEVELS } from './shelves';

  let { confidence }: { confidence: Confidence } = $props();
</script>

<span role="img" aria-label="{confidence} confidence" title="{confidence} confidence">
  {#each LEVELS as level, index (level)}
    <i class={{ reached: index <= LEVELS.indexOf(confidence) }} style:height="{5 + 3.5 * index}px"
    ></i>
  {/each}
</span>

<style>
  span {
    display: inline-flex;
    align-items: end;
    gap: 2px;
  }

  i {
    width: 3px;
    border-radius: 1px;
    background: var(--border-strong);
  }

  .reached {
    background: var(--text-secondary);
  }
</style>
