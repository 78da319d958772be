<!-- @component Names the place under the pointer, on the side of it that has more room. -->
<script lang="ts">
  import { counted } from '../../wording';
  import { sizeText } from './entries';
  import type { Place } from './scene';

  interface Props {
    place: Place;
    commits?: number;
    x: number;
    y: number;
    width: number;
    height: number;
  }

  let { place, commits, x, y, width, height }: Props = $props();

  const OFFSET = 14;
  const facts = $derived(
    [
      place.kind,
      sizeText(place),
      place.level === 'community' && counted(place.children.length, 'file'),
      commits && counted(commits, 'commit'),
    ].filter(Boolean),
  );
</script>

<div
  class="small"
  role="tooltip"
  style:left={x < width / 2 ? `${x + OFFSET}px` : undefined}
  style:right={x < width / 2 ? undefined : `${width - x + OFFSET}px`}
  style:top={y < height - 80 ? `${y + OFFSET}px` : undefined}
  style:bottom={y < height - 80 ? undefined : `${height - y + OFFSET}px`}
>
  <strong>{place.level === 'file' ? place.address.file : place.name}</strong>
  <p class="muted">{facts.join(' · ')}</p>
</div>

<style>
  div {
    position: absolute;
    max-width: 46%;
    padding: var(--space-1) var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow-control);
    overflow-wrap: anywhere;
    pointer-events: none;
  }

  strong {
    font-weight: var(--weight-strong);
  }
</style>
