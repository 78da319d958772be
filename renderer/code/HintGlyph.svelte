<!-- @component The mark that an episode has on the timeline, for use beside text. -->
<script lang="ts">
  import { outlineOf, type HintLook } from './hints';

  let { look, hollow = false }: { look: HintLook; hollow?: boolean } = $props();
</script>

<svg viewBox="-6 -6 12 12" width="12" height="12" aria-hidden="true">
  <path
    d={outlineOf(look.shape, 3.6)}
    fill={hollow ? 'var(--surface)' : look.colour}
    stroke={look.colour}
    stroke-width="1.5"
    stroke-linejoin="round"
  />
</svg>
