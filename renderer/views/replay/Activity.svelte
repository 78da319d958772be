<!-- @component Commits and saves over time. Dragging across it picks a period. -->
<script lang="ts">
  import { minIndex, scaleTime } from 'd3';
  import { counted, dateAndTime } from '../../wording';
  import { BAR_ROOM, barsOf, type Bar, type Moment } from './activity';

  interface Props {
    activity: readonly Moment[];
    period: { from: string; to: string } | undefined;
  }

  const TICK_ROOM = 130;

  let { activity, period = $bindable() }: Props = $props();

  let room = $state(0);
  let pointed = $state.raw<Bar>();
  let dragStart: Bar | undefined;

  const bars = $derived(room > 0 ? barsOf(activity, room) : []);
  const time = $derived(scaleTime([bars[0]?.from ?? 0, bars.at(-1)?.to ?? 0], [0, room]));
  const ticks = $derived(time.ticks(room / TICK_ROOM).filter((tick) => time(tick) < room - 48));
  const shown = $derived(pointed ? [pointed] : bars.filter(isChosen));
  const total = (sort: 'commits' | 'saves') => shown.reduce((sum, bar) => sum + bar[sort], 0);

  const span = $derived.by(() => {
    if (!pointed && !period) return undefined;
    const ends = [shown[0]?.from, shown.at(-1)?.to].flatMap((end) => end?.toISOString() ?? []);
    return ends.map(dateAndTime).join(' to ');
  });

  function isChosen({ from, to }: Bar): boolean {
    return !period || (to.toISOString() > period.from && from.toISOString() <= period.to);
  }

  function follow(event: PointerEvent & { currentTarget: SVGElement }) {
    const chart = event.currentTarget;
    const at = event.clientX - chart.getBoundingClientRect().left;
    pointed = bars[minIndex(bars, ({ x, width }) => Math.abs(x + width / 2 - at))];
    if (event.type === 'pointerdown') {
      chart.setPointerCapture(event.pointerId);
      dragStart = pointed;
    }
    if (!pointed || !dragStart || !chart.hasPointerCapture(event.pointerId)) return;
    const [first, last] = dragStart.x < pointed.x ? [dragStart, pointed] : [pointed, dragStart];
    const picked = { from: first.from.toISOString(), to: new Date(+last.to - 1).toISOString() };
    if (picked.from !== period?.from || picked.to !== period.to) period = picked;
  }
</script>

<section aria-label="Activity">
  <p class="small muted number">
    <strong>{counted(total('commits'), 'commit')}</strong>
    {#if total('saves') > 0}and <strong>{counted(total('saves'), 'save')}</strong>{/if}
    {#if span}from {span}{/if}
  </p>
  <div bind:clientWidth={room}>
    <svg
      role="img"
      aria-label="Commits and saves over time"
      height={BAR_ROOM + 22}
      onpointerdown={follow}
      onpointermove={follow}
      onpointerleave={() => (pointed = undefined)}
    >
      {#each bars as bar (+bar.from)}
        {const { x, width, height, commits, saves } = $derived(bar)}
        {const ofSaves = $derived(saves && Math.max(2, (height * saves) / (commits + saves)))}
        <g class={{ dimmed: !isChosen(bar), pointed: bar === pointed }}>
          <rect class="floor" {x} y={BAR_ROOM + 1} {width} height="2" />
          <rect class="commits" {x} y={BAR_ROOM - height} {width} {height} />
          <rect class="saves" {x} y={BAR_ROOM - height} {width} height={ofSaves} />
        </g>
      {/each}
      {#each ticks as tick (+tick)}
        <text x={time(tick)} y={BAR_ROOM + 18}>{time.tickFormat()(tick)}</text>
      {/each}
    </svg>
  </div>
</section>

<style>
  section {
    padding: var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  strong {
    color: var(--text);
    font-weight: var(--weight-medium);
  }

  svg {
    display: block;
    width: 100%;
    cursor: crosshair;
    user-select: none;
  }

  rect {
    rx: 1px;
  }

  .floor {
    fill: var(--border-strong);
  }

  .commits {
    fill: var(--stroke);
  }

  .saves {
    fill: var(--hint-save);
  }

  .dimmed {
    opacity: 0.3;
  }

  .pointed :is(.commits, .floor) {
    fill: var(--accent);
  }

  text {
    fill: var(--text-muted);
    font-size: var(--size-tiny);
  }
</style>
