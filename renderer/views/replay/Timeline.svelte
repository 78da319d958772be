<!-- @component A symbol's episodes on one track, with reverts as arcs back. It is also the scrubber. -->
<script lang="ts">
  import { HINTS, outlineOf } from '../../code/hints';
  import { dateAndTime } from '../../wording';
  import type { Step } from './episodes';
  import { layOut, ROWS } from './layout';

  interface Props {
    episodes: readonly Step[];
    index: number;
    onseek: (index: number) => void;
  }

  let { episodes, index, onseek }: Props = $props();

  let scroller: HTMLElement;
  let room = $state(0);
  let pointed = $state<number>();

  const layout = $derived(layOut(episodes, room));
  const { marks, radius } = $derived(layout);
  const start = $derived(marks[0]?.x ?? 0);
  const head = $derived(marks[index]?.x ?? 0);
  const barWidth = $derived(Math.max(3, radius * 1.2));

  $effect(() => {
    const margin = room / 5;
    const { scrollLeft } = scroller;
    scroller.scrollLeft = Math.min(head - margin, Math.max(scrollLeft, head + margin - room));
  });

  function follow(event: PointerEvent & { currentTarget: SVGElement }) {
    const track = event.currentTarget;
    pointed = layout.indexAt(event.clientX - track.getBoundingClientRect().left);
    if (event.type === 'pointerdown') track.setPointerCapture(event.pointerId);
    if (track.hasPointerCapture(event.pointerId)) onseek(pointed);
  }

  function wordsFor(at: number | undefined): string {
    const episode = episodes[at ?? -1];
    if (!episode) return '';
    return `${HINTS[episode.narrative_hint].label}, ${dateAndTime(episode.timestamp)}`;
  }
</script>

<div bind:this={scroller} bind:clientWidth={room}>
  <svg
    width={layout.width}
    height={ROWS.height}
    role="slider"
    tabindex="0"
    aria-label="Timeline"
    aria-valuemin={1}
    aria-valuemax={episodes.length}
    aria-valuenow={index + 1}
    aria-valuetext={wordsFor(index)}
    onpointerdown={follow}
    onpointermove={follow}
    onpointerleave={() => (pointed = undefined)}
  >
    <title>{wordsFor(pointed)}</title>
    <marker id="revert-head" viewBox="-6 -4 8 8" markerWidth="6" markerHeight="6" orient="auto">
      <path d="M-5,-3.2L1.5,0L-5,3.2Z" fill="var(--danger)" />
    </marker>
    {#if pointed !== undefined}
      {const x = $derived(marks[pointed]?.x)}
      <line class="pointed" x1={x} x2={x} y1="8" y2={ROWS.ticks - 16} />
    {/if}
    <line class="track" x1={start} x2={marks.at(-1)?.x} y1={ROWS.track} y2={ROWS.track} />
    <rect class="played" x={start} y={ROWS.track - 1} height="2" style:width="{head - start}px" />
    <g class="head" style:translate="{head}px">
      <line y1="8" y2={ROWS.ticks - 16} />
      <circle cy={ROWS.track} r={radius + 5} />
    </g>
    {#each layout.arcs as { from, path } (from)}
      <path class={['arc', { ahead: from > index, current: from === index }]} d={path} />
    {/each}
    {#each marks as { x, added, removed }, at (at)}
      {const { colour, shape } = $derived(HINTS[episodes[at]!.narrative_hint])}
      <g class={{ ahead: at > index }} transform="translate({x})">
        <path
          class="mark"
          transform="translate(0 {ROWS.track})"
          d={outlineOf(shape, radius - 0.5)}
          fill={episodes[at]?.dead_end ? 'var(--surface-sunken)' : colour}
          stroke={colour}
          stroke-width={Math.min(2, radius / 2.5)}
        />
        <rect
          class="added"
          x={-barWidth / 2}
          y={ROWS.bars - added}
          width={barWidth}
          height={added}
        />
        <rect
          class="removed"
          x={-barWidth / 2}
          y={ROWS.bars + 1}
          width={barWidth}
          height={removed}
        />
      </g>
    {/each}
    {#each layout.ticks as { x, label } (x)}<text {x} y={ROWS.ticks}>{label}</text>{/each}
  </svg>
</div>

<style>
  div {
    overflow: auto hidden;
  }

  svg {
    display: block;
    outline: 0;
    cursor: ew-resize;
    touch-action: pan-x;
    user-select: none;
  }

  .track {
    stroke: var(--border-strong);
    stroke-width: 2;
  }

  .played {
    fill: var(--stroke);
    transition: width 160ms ease-out;
  }

  .pointed {
    stroke: var(--border-strong);
  }

  .head {
    fill: var(--accent-wash);
    stroke: var(--accent);
    stroke-width: 1.5;
    transition: translate 160ms ease-out;
  }

  svg:focus-visible .head circle {
    stroke-width: 3;
  }

  .head line {
    stroke-width: 1;
  }

  .arc {
    fill: none;
    marker-end: url(#revert-head);
    stroke: var(--danger);
    stroke-width: 1.5;
  }

  .arc.current {
    stroke-width: 2;
  }

  .ahead {
    opacity: 0.5;
  }

  .mark {
    stroke-linejoin: round;
  }

  .added,
  .removed {
    rx: 1.5px;
    fill: var(--good);
    fill-opacity: 0.6;
  }

  .removed {
    fill: var(--danger);
  }

  text {
    fill: var(--text-muted);
    font-size: var(--size-tiny);
    text-anchor: middle;
  }
</style>
