<!-- @component A pattern's life: its evidence so far, and the steps by which its confidence falls. -->
<script lang="ts">
  import { scaleLinear } from 'd3';
  import type { Pattern } from '../../../main/notes';
  import Figures from '../../components/Figures.svelte';
  import { capitalised, counted, day } from '../../wording';
  import { LEVELS } from './shelves';

  let { pattern, times }: { pattern: Pattern; times: string[] } = $props();

  const DAY_MS = 24 * 60 * 60 * 1000;
  const PERIOD_MS = 30 * DAY_MS;
  const [LEFT, TOP, STEP, BASE, HEIGHT] = [56, 22, 22, 88, 110];
  const now = Date.now();

  let width = $state(0);

  const reinforced = $derived(Date.parse(pattern.last_reinforced));
  const peak = $derived(LEVELS.indexOf(pattern.peak_confidence) + 1);
  const end = $derived(Math.max(reinforced + peak * PERIOD_MS, now));
  const moments = $derived([...new Set(times.map(Date.parse))]);
  const start = $derived(moments.reduce((first, each) => Math.min(first, each), reinforced));
  const x = $derived(scaleLinear([start, end], [LEFT + 6, width - 2]));
  const y = (level: number) => BASE - level * STEP;
  const fading = $derived.by(() => {
    const steps = Array.from(
      { length: peak },
      (_, step) => `V${y(peak - step)} H${x(reinforced + (step + 1) * PERIOD_MS)}`,
    );
    return `M${x(reinforced)},${BASE} ${steps.join(' ')} H${x(end)}`;
  });
  const today = $derived(Math.min(Math.max(x(now), LEFT + 6), width - 2));

  const inDays = (time: string) =>
    `in ${counted(Math.max(1, Math.ceil((Date.parse(time) - now) / DAY_MS)), 'day')}`;
  const figures = $derived({
    Confidence: capitalised(pattern.confidence),
    'Seen in': counted(pattern.occurrences, 'task'),
    ...(pattern.next_level_at && { 'Rises at': counted(pattern.next_level_at, 'task') }),
    ...(pattern.weakens_at && { Weakens: inDays(pattern.weakens_at) }),
  });
</script>

<div class="card framed stack">
  <Figures {figures} />
  <div bind:clientWidth={width}>
    <svg
      height={HEIGHT}
      role="img"
      aria-label="Last reinforced on {day(
        reinforced,
      )}. Without new evidence it stays at low confidence."
    >
      {#if width > 0}
        {#each LEVELS as level, index (level)}
          <line class="rule" x1={LEFT} x2={width} y1={y(index + 1)} y2={y(index + 1)} />
          <text x="0" y={y(index + 1) + 4}>{level}</text>
        {/each}
        <path class="area" d="{fading} V{BASE}" />
        <path d={fading} />
        <line class="axis" x1={LEFT} x2={width} y1={BASE} y2={BASE} />
        <line class="today" x1={today} x2={today} y1={TOP - 8} y2={BASE} />
        <text x={today} y="10" text-anchor={today > width - 24 ? 'end' : 'middle'}> today </text>
        {#each moments.slice(0, 200) as moment (moment)}<circle
            cx={x(moment)}
            cy={BASE}
            r="3.5"
          />{/each}
        <text x={LEFT} y={HEIGHT - 3}>{day(start)}</text>
        <text x={width} y={HEIGHT - 3} text-anchor="end"> stays at low, unless seen again </text>
      {/if}
    </svg>
  </div>
</div>

<style>
  .card {
    gap: var(--space-4);
    padding: var(--space-4);

    background: var(--surface-sunken);
  }

  svg {
    display: block;
    width: 100%;
  }

  text {
    fill: var(--text-muted);
    font-size: var(--size-tiny);
  }

  .rule {
    stroke: var(--border);
  }

  .axis {
    stroke: var(--border-strong);
  }

  .area {
    fill: var(--accent-wash);
    stroke: none;
  }

  path {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
    stroke-linejoin: round;
  }

  circle {
    fill: var(--accent);
    stroke: var(--surface-sunken);
  }

  .today {
    stroke: var(--stroke);
    stroke-dasharray: 3 2;
  }
</style>
