<!-- @component Pointing at a document, or focusing it, lights up its neighbours and names them. -->
<script lang="ts">
  import type { LinkGraph } from '../../../../main/notes';
  import { withoutBackticks } from '../../../wording';
  import { besideHref } from '../place';
  import { plain } from '../words';
  import { fitted, labelBoxes, settle, type Dot } from './layout';

  const WIDEST_LABEL = { lit: 260, other: 160 };
  const KINDS = { wiki: 'Article', memory: 'Memory', chunk: 'Chunk' };
  const LABEL_PADDING = 8;
  /** In a graph of more documents, those that are no articles are named only when pointed at. */
  const FEW = 24;

  let { repo, graph, current }: { repo: string; graph: LinkGraph; current?: string } = $props();

  let width = $state(0);
  let height = $state(0);
  let pointed = $state<string>();

  const ruler = new OffscreenCanvas(0, 0).getContext('2d')!;
  ruler.font = `500 12px ${getComputedStyle(document.body).fontFamily}`;

  const settled = $derived(settle(graph));
  const dots = $derived(fitted(settled, { width, height }));
  const byId = $derived(new Map(dots.map((dot) => [dot.id, dot])));
  const lit = $derived(pointed !== undefined && byId.has(pointed) ? pointed : undefined);
  const near = $derived(
    new Set(graph.links.flatMap((link) => (touches(link, lit) ? [link.source, link.target] : []))),
  );
  const bright = $derived(dots.filter(({ id }) => !lit || id === lit || near.has(id)));
  const kinds = $derived(new Set(graph.nodes.map(({ kind }) => kind)));
  const labels = $derived.by(() => {
    const isNamed = ({ kind }: Dot) =>
      kind === 'wiki' || bright.length <= FEW || !kinds.has('wiki');
    const wanted = bright.filter((dot) => lit || isNamed(dot));
    wanted.sort((a, b) => Number(b.id === lit) - Number(a.id === lit));
    return labelBoxes(wanted, bright, widthOf, { width, height });
  });

  function touches({ source, target }: LinkGraph['links'][number], id?: string): boolean {
    return source === id || target === id;
  }

  function nameOf({ title }: Dot): string {
    return withoutBackticks(plain(title));
  }

  function widthOf(dot: Dot): number {
    const whole = Math.ceil(ruler.measureText(nameOf(dot)).width) + LABEL_PADDING;
    return Math.min(whole, WIDEST_LABEL[dot.id === lit ? 'lit' : 'other']);
  }

  /** It ends at the rim of its target, where the arrowhead shows. */
  function lineOf(from: Dot, to: Dot) {
    const short = (to.radius + 3) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
    const [x2, y2] = [to.x - (to.x - from.x) * short, to.y - (to.y - from.y) * short];
    return { x1: from.x, y1: from.y, x2, y2 };
  }
</script>

<div
  class="graph"
  role="group"
  aria-label="Link graph"
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  {#if width > 0}
    <svg {width} {height} aria-hidden="true">
      <marker
        id="link-head"
        viewBox="0 0 6 6"
        refX="6"
        refY="3"
        markerWidth="5"
        markerHeight="5"
        orient="auto"
      >
        <path d="M0 0 6 3 0 6Z" fill="context-stroke" />
      </marker>
      {#each graph.links as link (`${link.source} ${link.target}`)}
        <line
          class={[
            link.type,
            { lit: touches(link, lit ?? current), dim: lit && !touches(link, lit) },
          ]}
          marker-end="url(#link-head)"
          {...lineOf(byId.get(link.source)!, byId.get(link.target)!)}
        />
      {/each}
    </svg>
    {#each dots as dot (dot.id)}
      {const box = $derived(labels.get(dot.id))}
      <a
        class={['dot', dot.kind, { dim: !bright.includes(dot) }]}
        href={besideHref(repo, dot.id)}
        aria-label={nameOf(dot)}
        aria-current={dot.id === current}
        style:left="{dot.x}px"
        style:top="{dot.y}px"
        style:width="{2 * dot.radius}px"
        onpointerenter={() => (pointed = dot.id)}
        onpointerleave={() => (pointed = undefined)}
        onfocus={() => (pointed = dot.id)}
        onblur={() => (pointed = undefined)}
      ></a>
      {#if box}
        <span
          class={['label small truncate', dot.kind]}
          aria-hidden="true"
          dir="auto"
          style:left="{box.x}px"
          style:top="{box.y}px"
          style:width="{box.width}px"
        >
          {nameOf(dot)}
        </span>
      {/if}
    {/each}
  {/if}
</div>
<p class="legend muted small" aria-hidden="true">
  {#each kinds as kind (kind)}<span><i class={['dot', kind]}></i> {KINDS[kind]}</span>{/each}
</p>

<style>
  .graph {
    position: relative;
    overflow: hidden;
  }

  svg,
  a,
  .label {
    position: absolute;
  }

  line {
    stroke: var(--stroke);
    opacity: 0.5;
  }

  line.lit {
    stroke: var(--accent);
    opacity: 0.9;
  }

  line.contradicts {
    stroke: var(--warning);
    opacity: 0.9;
  }

  .graph .dim {
    opacity: 0.15;
  }

  .dot {
    display: inline-block;
    width: 8px;
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--stroke);
  }

  a {
    translate: -50% -50%;
  }

  /* A target that is easy to hit, however small the dot. */
  a::after {
    position: absolute;
    inset: -8px;
    content: '';
  }

  .dot.wiki {
    background: var(--text-secondary);
  }

  .dot.chunk {
    border: 1.5px solid var(--stroke);
    background: var(--surface);
  }

  a.dot[aria-current='true'] {
    background: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-wash);
  }

  .label {
    padding: 0 3px;
    border-radius: var(--radius-small);
    background: color-mix(in srgb, var(--surface) 85%, transparent);
    color: var(--text-muted);
    text-align: center;
    pointer-events: none;
  }

  .label.wiki {
    color: var(--text);
    font-weight: var(--weight-medium);
  }

  .legend {
    display: flex;
    gap: var(--space-4);
    padding: 0 var(--space-4) var(--space-2);
  }
</style>
