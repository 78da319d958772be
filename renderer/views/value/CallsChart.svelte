<script lang="ts">
  import { max, range, rollup, scaleBand, scaleLinear, sum, timeDay, timeFormat } from 'd3';
  import type { Usage } from '../../../main/engine/value/store';
  import { counted, figure } from '../../wording';
  import { COLOURED, colourOf, type DayCalls, type Grouping } from './series';

  interface Props {
    calls: DayCalls[];
    usage: Usage[];
    grouping: Grouping;
    since: string;
    days: number;
  }

  const HEIGHT = 200;
  const MARGIN = { top: 8, right: 20, bottom: 22, left: 44 };
  const LABEL_WIDTH = 70;
  const keyOf = timeFormat('%Y-%m-%d');
  const labelOf = timeFormat('%b %-d');

  let { calls, usage, grouping, since, days }: Props = $props();

  let width = $state(0);

  const columns = $derived.by(() => {
    const places = usage.slice(0, COLOURED).map(({ name }) => name);
    const placeOf = (row: DayCalls) =>
      places.includes(row[grouping]) ? places.indexOf(row[grouping]) : COLOURED;
    const total = (rows: DayCalls[]) => sum(rows, (row) => row.calls);
    const byDay = rollup(calls, total, (row) => row.day, placeOf);
    return range(days).map((offset) => {
      const date = timeDay.offset(new Date(since), offset);
      let top = 0;
      const parts = [...(byDay.get(keyOf(date)) ?? [])]
        .sort(([a], [b]) => a - b)
        .map(([place, count]) => ({ place, from: top, to: (top += count) }));
      return { label: labelOf(date), parts, top };
    });
  });
  const x = $derived(scaleBand(range(days), [MARGIN.left, width - MARGIN.right]).padding(0.25));
  const y = $derived(
    scaleLinear(
      [0, max(columns, ({ top }) => top) ?? 1],
      [HEIGHT - MARGIN.bottom, MARGIN.top],
    ).nice(4),
  );
  const labelEvery = $derived(Math.ceil(LABEL_WIDTH / Math.max(1, x.step())));
  const summary = $derived(
    columns.flatMap(({ label, top }) => (top > 0 ? [`${label}: ${top}`] : [])).join(', '),
  );
</script>

<div bind:clientWidth={width}>
  <svg width="100%" height={HEIGHT} role="img" aria-label="Calls each day. {summary}">
    {#if width > 0}
      {#each y.ticks(4).filter(Number.isInteger) as tick (tick)}
        <line x1={MARGIN.left} x2={width} y1={y(tick)} y2={y(tick)} />
        <text x={MARGIN.left - 8} y={y(tick)} dy="0.32em" text-anchor="end">{figure(tick)}</text>
      {/each}
      {#each columns as { label, parts, top }, day (day)}
        <g transform="translate({x(day)})">
          <title>{label}: {counted(top, 'call')}</title>
          {#each parts as { place, from, to } (place)}
            <rect
              y={y(to)}
              width={x.bandwidth()}
              height={y(from) - y(to)}
              fill={colourOf(usage, grouping, place)}
            />
          {/each}
          {#if (days - 1 - day) % labelEvery === 0}
            <text x={x.bandwidth() / 2} y={HEIGHT - 4} text-anchor="middle">{label}</text>
          {/if}
        </g>
      {/each}
    {/if}
  </svg>
</div>

<style>
  svg {
    display: block;
  }

  line {
    stroke: var(--border);
    shape-rendering: crispEdges;
  }

  rect {
    stroke: var(--surface);
  }

  text {
    fill: var(--text-muted);
    font-size: var(--size-tiny);
    font-variant-numeric: tabular-nums;
  }
</style>
